package dev.decant.cli.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.zip.CRC32C;

/** As much of Cloud Storage as BigQuery's staging uses. */
public final class FakeStaging extends FakeGoogle {
    /** By URI. */
    public final Map<String, byte[]> objects = new ConcurrentSkipListMap<>();

    public FakeStaging() {
        super("storage.v1.json");
    }

    @Override
    protected JsonNode answer(Request request) throws IOException {
        String[] parts = request.path().replaceFirst(".*/b/", "").split("/o/?", 2);
        if (request.verb().equals("DELETE")) {
            if (objects.remove("gs://" + parts[0] + "/" + URLDecoder.decode(parts[1], UTF_8)) == null) {
                throw new Refusal(404, "notFound", "No such object");
            }
            return JSON.missingNode();
        }
        CRC32C sum = new CRC32C();
        sum.update(request.media());
        byte[] checksum = ByteBuffer.allocate(4).putInt((int) sum.getValue()).array();
        if (!request.body().path("crc32c").asText().equals(Base64.getEncoder().encodeToString(checksum))) {
            throw violation("an upload lacks its checksum");
        }
        objects.put("gs://" + parts[0] + "/" + request.body().get("name").asText(), request.media());
        return request.body();
    }
}
