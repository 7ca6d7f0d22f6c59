package dev.decant.cli.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeGoogle.Refusal;
import dev.decant.cli.harness.TestWebServer.Request;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.zip.CRC32C;

/** Cloud Storage's objects: generations, preconditions, checksums, ranges, and listings in short pages. */
public final class FakeStorage extends FakeGoogle {
    /** The only bucket that does not exist. */
    public static final String NO_BUCKET = "no-such-bucket";

    private static final int PAGE = 3;

    /** By URI. To add one, use {@link #put}. */
    public final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();

    private final Map<String, ObjectNode> descriptions = new ConcurrentHashMap<>();
    private long generation = 1_700_000_000_000_000L;

    public final ArrayNode madeBuckets = JSON.createArrayNode();

    public FakeStorage() {
        super("storage.v1.json");
    }

    public Decant serving(Decant decant) {
        return decant.withEnv("STORAGE_EMULATOR_HOST", url());
    }

    /** Stores an object as a new generation, and gives its resource. */
    public synchronized ObjectNode put(String uri, byte[] bytes) {
        String[] parts = uri.substring("gs://".length()).split("/", 2);
        ObjectNode description = JSON.createObjectNode()
                .put("kind", "storage#object")
                .put("bucket", parts[0])
                .put("name", parts[1])
                .put("generation", Long.toString(++generation))
                .put("size", Integer.toString(bytes.length))
                .put("crc32c", checksumOf(bytes))
                .put("updated", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        descriptions.put(uri, description);
        objects.put(uri, bytes);
        return description;
    }

    @Override
    protected JsonNode answer(Request request) {
        if (request.path().endsWith("/v1/b")) {
            return listOrMakeBucket(request);
        }
        String[] parts = request.path().replaceFirst(".*?/b/", "").split("/o(/|$)", 2);
        if (parts[0].equals(NO_BUCKET)) {
            throw new Refusal(404, "notFound", "The specified bucket does not exist.");
        }
        String root = "gs://" + parts[0] + "/";
        if (parts[1].isEmpty()) {
            return request.verb().equals("GET") ? list(root, request.query()) : insert(root, request);
        }
        String uri = root + URLDecoder.decode(parts[1].replace("+", "%2B"), UTF_8);
        String present = generationOf(uri);
        if (present.equals("0")
                || !request.query().getOrDefault("generation", present).equals(present)) {
            throw new Refusal(404, "notFound", "No such object: " + uri);
        }
        requireGeneration(uri, request);
        if (request.verb().equals("DELETE")) {
            objects.remove(uri);
            return JSON.missingNode();
        }
        return "media".equals(request.query().get("alt")) ? media(objects.get(uri), request) : descriptions.get(uri);
    }

    private JsonNode insert(String root, Request request) {
        String name = request.body().path("name").asText();
        if (name.isEmpty() || name.getBytes(UTF_8).length > 1024 || name.matches("(?s)\\.\\.?|.*[\r\n].*")) {
            throw new Refusal(400, "invalid", "The specified object name is not valid.");
        }
        if (!request.body().path("crc32c").asText().equals(checksumOf(request.media()))) {
            throw violation("an upload lacks its checksum, or does not match it");
        }
        requireGeneration(root + name, request);
        ObjectNode description = put(root + name, request.media());
        return request.body().has("metadata")
                ? description.set("metadata", request.body().get("metadata"))
                : description;
    }

    private JsonNode media(byte[] bytes, Request request) {
        String range = request.headers().getFirst("Range");
        int start = range == null ? 0 : Integer.parseInt(range.replaceAll("^bytes=|-$", ""));
        if (range != null && start >= bytes.length) {
            throw violation("a range starts past the object's end");
        }
        return new BinaryNode(Arrays.copyOfRange(bytes, start, bytes.length));
    }

    private JsonNode list(String root, Map<String, String> query) {
        String prefix = root + query.getOrDefault("prefix", "");
        TreeSet<String> entries = new TreeSet<>();
        Set<String> folders = new HashSet<>();
        for (String uri : objects.subMap(prefix, prefix + Character.MAX_VALUE).keySet()) {
            int slash = query.containsKey("delimiter") ? uri.indexOf(query.get("delimiter"), prefix.length()) : -1;
            entries.add(slash < 0 ? uri : uri.substring(0, slash + 1));
            if (slash >= 0) {
                folders.add(uri.substring(0, slash + 1));
            }
        }
        int room = Math.min(PAGE, Integer.parseInt(query.getOrDefault("maxResults", "1000")));
        ObjectNode page = JSON.createObjectNode().put("kind", "storage#objects");
        for (String entry : entries.tailSet(query.getOrDefault("pageToken", ""))) {
            if (room-- == 0) {
                return page.put("nextPageToken", entry);
            }
            if (folders.contains(entry)) {
                page.withArray("prefixes").add(entry.substring(root.length()));
            } else {
                page.withArray("items").add(descriptions.get(entry));
            }
        }
        return page;
    }

    private void requireGeneration(String uri, Request request) {
        String present = generationOf(uri);
        if (!request.query().getOrDefault("ifGenerationMatch", present).equals(present)) {
            throw new Refusal(412, "conditionNotMet", "A precondition did not hold.");
        }
    }

    private String generationOf(String uri) {
        return objects.containsKey(uri)
                ? descriptions.get(uri).get("generation").asText()
                : "0";
    }

    private static String checksumOf(byte[] bytes) {
        CRC32C sum = new CRC32C();
        sum.update(bytes);
        return Base64.getEncoder()
                .encodeToString(
                        ByteBuffer.allocate(4).putInt((int) sum.getValue()).array());
    }

    private JsonNode listOrMakeBucket(Request request) {
        if (request.verb().equals("POST")) {
            madeBuckets.add(request.body());
            return request.body();
        }
        return JSON.createObjectNode().set("items", madeBuckets);
    }
}
