package dev.decant.cli.serving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.error.DecantException;
import dev.decant.serve.Server;
import dev.decant.serve.ServerOptions;
import dev.decant.server.ProjectServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jsoup.Jsoup;

/** A server on a free loopback port, and a client of it. */
final class Served implements AutoCloseable {
    static final String TOKEN = "t0ken";

    final List<DecantException> errors = new CopyOnWriteArrayList<>();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Server.Running server;

    Served(Decant decant) throws Exception {
        this(decant, new ServerOptions(), Clock.systemUTC());
    }

    Served(Decant decant, ServerOptions options, Clock clock) throws Exception {
        options.port = 0;
        options.token = TOKEN;
        server = new ProjectServer().start(decant.serverContext(options, clock, errors::add));
    }

    int port() {
        return server.port();
    }

    /** The address of a path, with the token. */
    String url(String path) {
        return "http://127.0.0.1:" + port() + path + (path.contains("?") ? "&" : "?") + "token=" + TOKEN;
    }

    /** A request without the token. */
    HttpRequest.Builder bare(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port() + path));
    }

    HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> get(String path) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(url(path))));
    }

    HttpResponse<String> post(String path, String body) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(url(path))).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    /** Returns without waiting for the answer. */
    CompletableFuture<HttpResponse<String>> postAside(String path, String body) {
        return client.sendAsync(
                HttpRequest.newBuilder(URI.create(url(path)))
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** The text of a page's content. */
    String text(String path) throws Exception {
        HttpResponse<String> page = get(path);
        assertThat(page.statusCode()).as(page.body()).isEqualTo(200);
        return Jsoup.parse(page.body()).select("main").text();
    }

    @Override
    public void close() {
        server.close();
    }
}
