package dev.decant.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;

/** A running {@code decant serve}, and a client of it. */
public final class ServedProject implements Closeable {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process process;
    private final String url;

    public ServedProject(Bench bench, Path folder) throws IOException {
        process = bench.start(folder, "serve", "--port", "0", "--token", "bench");
        String printed = process.inputReader(UTF_8).readLine();
        if (printed == null) {
            throw new IOException("decant serve did not start");
        }
        url = printed.replaceFirst("/\\?.*", "");
    }

    /** Fetches a page, and throws unless it is sound. */
    public void get(String path) throws IOException {
        send(HttpRequest.newBuilder(URI.create(url + path)));
    }

    /** Triggers a table's run, and waits for its end. */
    public void run(String table) throws IOException {
        send(HttpRequest.newBuilder(URI.create(url + "/run?wait=true&table=" + table))
                .POST(HttpRequest.BodyPublishers.noBody()));
    }

    /** The server's resident memory. */
    public long megabytes() throws IOException {
        Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
        return Long.parseLong(new String(ps.getInputStream().readAllBytes(), UTF_8).strip()) * 1024 / 1_000_000;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private void send(HttpRequest.Builder request) throws IOException {
        try {
            HttpResponse<String> answer = client.send(
                    request.header("Authorization", "Bearer bench").build(), HttpResponse.BodyHandlers.ofString());
            if (answer.statusCode() != 200 || answer.body().startsWith("{\"error\"")) {
                throw new IOException(
                        answer.uri().getPath() + " answered " + answer.statusCode() + ": " + answer.body());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
