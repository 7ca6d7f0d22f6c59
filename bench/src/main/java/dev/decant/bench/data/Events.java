package dev.decant.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** Invented service logs: small, flat, compact records of about 250 bytes, with several keys that come and go. */
public final class Events {
    private static final List<String> LEVELS = List.of("info", "info", "info", "info", "debug", "warn", "error");
    private static final List<String> SERVICES = List.of("cart", "search", "billing", "accounts", "images", "mail");
    private static final List<String> METHODS = List.of("GET", "GET", "GET", "POST", "PUT", "DELETE");
    private static final List<String> RESOURCES = List.of("orders", "items", "users", "invoices", "sessions");
    private static final List<Integer> STATUSES = List.of(200, 200, 200, 200, 200, 201, 304, 400, 404, 500, 503);
    private static final List<String> MESSAGES = List.of(
            "request served",
            "cache miss, reading from the primary",
            "upstream said \\\"try again later\\\"",
            "Timeout after 3 retries",
            "token refreshed");

    private final SplittableRandom random = new SplittableRandom(7);
    private final StringBuilder line = new StringBuilder();
    private long second = Instant.parse("2024-03-01T00:00:00Z").getEpochSecond();

    private Events() {}

    /** Returns a file of about this many bytes. */
    public static Path ndjson(InputCache cache, long size) throws IOException {
        return cache.file("events-" + size + ".json", file -> new Events().write(file, size));
    }

    private void write(OutputStream file, long size) throws IOException {
        for (long written = 0; written < size; written += line.length()) {
            line.setLength(0);
            appendEvent();
            file.write(line.toString().getBytes(UTF_8));
        }
    }

    private void appendEvent() {
        second += random.nextInt(2);
        line.append("{\"time\":\"").append(Instant.ofEpochSecond(second));
        line.append("\",\"level\":\"").append(pick(LEVELS));
        line.append("\",\"service\":\"").append(pick(SERVICES));
        line.append("\",\"method\":\"").append(pick(METHODS));
        line.append("\",\"path\":\"/api/v").append(1 + random.nextInt(3)).append('/');
        line.append(pick(RESOURCES)).append('/').append(random.nextInt(1_000_000));
        line.append("\",\"status\":").append(pick(STATUSES));
        line.append(",\"millis\":").append(random.nextInt(900)).append('.').append(1 + random.nextInt(9));
        if (random.nextInt(4) > 0) {
            line.append(",\"user\":\"u").append(random.nextInt(50_000)).append('"');
        }
        line.append(",\"bytes\":").append(random.nextInt(200_000));
        if (random.nextInt(3) == 0) {
            line.append(",\"cached\":").append(random.nextBoolean());
        }
        line.append(",\"address\":\"10.").append(random.nextInt(256)).append('.');
        line.append(random.nextInt(256)).append('.').append(random.nextInt(256)).append('"');
        if (random.nextInt(10) == 0) {
            line.append(",\"parent\":null");
        }
        line.append(",\"message\":\"").append(pick(MESSAGES)).append("\"}\n");
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
