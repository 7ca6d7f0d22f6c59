package dev.decant.cli.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestClock;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.Waits;
import dev.decant.error.DecantException;
import dev.decant.serve.ServerOptions;
import dev.decant.server.ProjectServer;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
    @TempDir
    Path folder;

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    private Decant decant;

    @BeforeEach
    void declareATable() {
        decant = Decant.in(folder);
        decant.write("a.csv", "n\n1\n");
        decant.write("decant.yaml", "tables: {t: {from: a.csv}}\ncharts: {c: {sql: FROM t}}\n");
    }

    @Test
    void allButTheHealthCheckNeedsTheToken() throws Exception {
        try (Served served = new Served(decant)) {
            String script = Jsoup.parse(served.get("/").body())
                    .select("script")
                    .attr("src")
                    .split("\\?")[0];
            for (String path : List.of("/", "/tables", "/tables/t", "/graph", "/runs", "/charts/c", script)) {
                assertThat(served.send(served.bare(path)).statusCode()).as(path).isEqualTo(401);
                assertThat(served.send(served.bare(path + "?token=t0ke")).statusCode())
                        .isEqualTo(401);
                HttpResponse<String> page =
                        served.send(served.bare(path).header("Authorization", "Bearer " + Served.TOKEN));
                assertThat(page.statusCode()).as(page.body()).isEqualTo(200);
                assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                        .startsWith("default-src 'none'");
            }
            for (String path : List.of("/run", "/pubsub", "/unknown")) {
                assertThat(served.send(served.bare(path).POST(HttpRequest.BodyPublishers.noBody()))
                                .statusCode())
                        .isEqualTo(401);
            }
            assertThat(served.send(served.bare("/healthz")).body()).isEqualTo("ok\n");
            assertThat(served.get("/run").statusCode()).isEqualTo(405);
            assertThat(served.get("/tables/none").statusCode()).isEqualTo(404);
            assertThat(served.text("/runs")).contains("Nothing has run yet");
        }
    }

    @Test
    void otherHostsAndOriginsAreRefused() throws Exception {
        ServerOptions options = new ServerOptions();
        options.url = URI.create("https://data.example.org");
        try (Served served = new Served(decant, options, Clock.systemUTC())) {
            String own = "localhost:" + served.port();
            assertThat(status(served, own, "http://" + own)).isEqualTo(200);
            assertThat(status(served, "data.example.org", "https://data.example.org"))
                    .isEqualTo(200);
            assertThat(status(served, "other.example.org", "http://other.example.org"))
                    .isEqualTo(403);
            for (String origin : List.of("https://other.example.org", "http://localhost:1", "null")) {
                assertThat(status(served, own, origin)).as(origin).isEqualTo(403);
            }
        }
    }

    @Test
    void aScriptCanWaitForARunAndItsErrorHoldsNoSecret() throws Exception {
        decant.write(
                "decant.yaml", "tables:\n  t: {from: a.csv}\n  u: {from: '" + web.url("/${env.KEY}/gone.csv") + "'}\n");
        try (Served served = new Served(decant.withEnv("KEY", "s3cret-key"))) {
            assertThat(served.post("/run?table=t&wait=true", "").body()).isEqualTo("t: loaded 1 row from 1 input\n");
            assertThat(served.post("/run?table=tt", "").statusCode()).isEqualTo(404);

            HttpResponse<String> failed = served.post("/run?wait=true", "");
            assertThat(failed.statusCode()).isEqualTo(500);
            for (String text : List.of(failed.body(), served.text("/runs"), served.text("/tables/u"))) {
                assertThat(text).contains("404").doesNotContain("s3cret-key");
            }
        }
    }

    @Test
    void pagesAndQueriesWorkDuringALoad() throws Exception {
        CompletableFuture<String> rest = new CompletableFuture<>();
        String url = web.inTurn("/slow.csv", request -> Reply.of(200, "n\n1\n"), request -> Reply.of(200, rest.join()));
        decant.write(
                "decant.yaml",
                "tables: {t: {from: '" + url
                        + "', mode: append}}\ncharts: {c: {sql: 'SELECT ''all'', sum(n) FROM t'}}\n");
        decant.output("run");
        try (Served served = new Served(decant)) {
            served.post("/run", "");
            Waits.await("the load starts", () -> web.requests().size() == 2);

            for (String page : List.of("/tables", "/tables/t", "/graph", "/runs")) {
                assertThat(served.text(page)).contains("Running");
            }
            assertThat(served.get("/charts/c").body()).contains("\"all\",\"1\"");
            assertThat(decant.rows("FROM t")).containsExactly("1");

            rest.complete("n\n41\n");
            Waits.await(
                    "the chart follows", () -> served.get("/charts/c").body().contains("\"all\",\"42\""));
        } finally {
            rest.complete("");
        }
    }

    @Test
    void aFolderWithoutAProjectFileShowsWhatAnotherCommandLoads() throws Exception {
        Files.delete(folder.resolve("decant.yaml"));
        try (Served served = new Served(decant)) {
            assertThat(served.text("/")).contains("No tables yet");
            decant.load("año", "a.csv").succeeded();

            assertThat(served.text("/tables/a%C3%B1o")).contains("Preview 1 row", "bigint", "a.csv");
        }
    }

    @Test
    void theCommandPrintsItsAddressAndOnSigtermEndsItsLoadAndThenItself() throws Exception {
        CompletableFuture<String> body = new CompletableFuture<>();
        decant.write(
                "decant.yaml",
                "tables: {t: {from: '" + web.on("/slow.csv", request -> Reply.of(200, body.join())) + "'}}");
        Path log = folder.resolve("log");
        Process server = decant.process(List.of(), "serve", "--port", "0")
                .redirectError(log.toFile())
                .start();
        try {
            String url = server.inputReader(UTF_8).readLine();
            assertThat(url).matches("http://127.0.0.1:\\d+/\\?token=[0-9a-f]{40}");
            HttpRequest run = HttpRequest.newBuilder(URI.create(url.replace("/?", "/run?")))
                    .POST(HttpRequest.BodyPublishers.noBody())
                    .build();
            HttpClient.newHttpClient().send(run, HttpResponse.BodyHandlers.discarding());
            Waits.await("the load starts", () -> !web.requests().isEmpty());

            server.toHandle().destroy();
            body.complete("n\n1\n");

            assertThat(server.waitFor()).isZero();
            assertThat(log).isEmptyFile();
            assertThat(decant.rows("FROM t")).containsExactly("1");
        } finally {
            body.complete("");
            server.destroyForcibly();
        }
    }

    @Test
    void aServerThatCannotStartSaysWhy() {
        ServerOptions taken = new ServerOptions();
        taken.port = web.port();
        assertThatThrownBy(() -> new ProjectServer().start(decant.serverContext(taken, Clock.systemUTC(), error -> {})))
                .isInstanceOf(DecantException.class)
                .hasMessageContaining("port " + web.port());
    }

    private static int status(Served served, String host, String origin) throws IOException {
        // The JDK's client keeps the Host header to itself.
        try (Socket socket = new Socket("127.0.0.1", served.port())) {
            socket.getOutputStream()
                    .write("GET /?token=%s HTTP/1.1\r\nHost: %s\r\nOrigin: %s\r\n\r\n"
                            .formatted(Served.TOKEN, host, origin)
                            .getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).split(" ")[1]);
        }
    }

    @Test
    void aChartOverAFileFollowsIt() throws Exception {
        decant.write("decant.yaml", "charts: {c: {sql: \"SELECT 'all', sum(n) FROM 'n.csv'\"}}\n");
        TestClock clock = new TestClock("2024-01-01T10:00:00Z");
        try (Served served = new Served(decant, new ServerOptions(), clock)) {
            for (String n : List.of("1", "42")) {
                decant.write("n.csv", "n\n" + n + "\n");
                clock.advance(Duration.ofMinutes(1));
                assertThat(served.get("/charts/c").body()).contains("\"all\",\"" + n + "\"");
            }
        }
    }
}
