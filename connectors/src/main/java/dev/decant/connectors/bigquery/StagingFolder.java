package dev.decant.connectors.bigquery;

import com.google.api.client.http.FileContent;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.StorageObject;
import dev.decant.connectors.google.GoogleApi;
import dev.decant.error.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** The {@code staging} folder in Cloud Storage. Every name in it is used once. */
record StagingFolder(String folder, Map<String, String> environment) {
    /** Gives the file's URI. */
    String upload(Path file, String name) throws IOException {
        String uri = folder + "/" + name;
        String[] parts = bucketAndName(uri);
        StorageObject object = new StorageObject().setName(parts[1]).setCrc32c(checksum(file));
        GoogleApi api = api();
        Storage storage = api.client(Storage.Builder::new).build();
        api.call(() -> storage.objects()
                .insert(parts[0], object, new FileContent("application/octet-stream", file.toFile()))
                .execute());
        return uri;
    }

    void delete(String uri) {
        String[] parts = bucketAndName(uri);
        GoogleApi api = api();
        api.callUnless(404, () -> {
            api.client(Storage.Builder::new)
                    .build()
                    .objects()
                    .delete(parts[0], parts[1])
                    .execute();
            return uri;
        });
    }

    private GoogleApi api() {
        return GoogleApi.of("Cloud Storage", Place.of(folder), "STORAGE_EMULATOR_HOST", environment);
    }

    private static String[] bucketAndName(String uri) {
        return uri.substring("gs://".length()).split("/", 2);
    }

    private static String checksum(Path file) throws IOException {
        CRC32C sum = new CRC32C();
        try (InputStream bytes = new CheckedInputStream(Files.newInputStream(file), sum)) {
            bytes.transferTo(OutputStream.nullOutputStream());
        }
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(Integer.BYTES)
                        .putInt((int) sum.getValue())
                        .array());
    }
}
