package dev.decant.cli.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.google.FakeStorage;
import dev.decant.cli.harness.TestPostgres;
import dev.decant.cli.harness.TestSftpServer;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.serve.ServerOptions;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Other systems, as the pages of a running server show them. */
class ServedSystemsTest extends BrowsedProject {
    @Test
    void filesThatReachAnSftpServerOrABucketShowUp() throws Exception {
        Path incoming = Files.createDirectories(folder.resolve("server/incoming"));
        try (TestSftpServer sftp = new TestSftpServer(incoming.getParent());
                FakeStorage storage = new FakeStorage()) {
            decant = storage.serving(sftp.trustedBy(decant));
            String often = "watch: true, watch-every: 1, watch-quiet: 1";
            declare(
                    "drops: {from: '" + sftp.url("/incoming/*.csv") + "', " + often + "}",
                    "wrong: {from: '" + sftp.url("/incomnig/*.csv") + "', " + often + "}",
                    "objects: {from: 'gs://lake/in/*.csv', " + often + "}",
                    "total: {sql: SELECT sum(n) AS n FROM (FROM drops UNION ALL FROM objects)}");
            serve("/tables");
            awaitState("wrong", "Source not found");
            awaitState("drops", "Not loaded$");
            awaitState("objects", "Not loaded$");
            assertThat(text("main")).doesNotContain(TestSftpServer.PASSWORD);

            Files.writeString(incoming.resolve("a.csv"), "n\n1\n");
            awaitState("drops", "Loaded");
            storage.put("gs://lake/in/a.csv", "n\n41\n".getBytes(UTF_8));
            awaitState("objects", "Loaded");
            open("/tables/total");
            awaitText("#preview td", "^42$");
            leave();
            served.close();
        }
    }

    @Test
    void aScheduleFiresAndItsTableInPostgresFollowsOtherCommandsToo() throws Exception {
        TestPostgres postgres = new TestPostgres();
        decant = decant.withEnv("PGPASSWORD", TestPostgres.PASSWORD);
        decant.write("in/a.csv", "n,m\n1,2\n");
        declare("t: {from: in, schedule: '0 6 * * *', to: '" + postgres.address(TestPostgres.port()) + "'}");
        serve("/tables/t");
        awaitText(".title .status", "Not loaded");

        clock.advance(Duration.ofMinutes(1));
        awaitText("main", "Loaded.*Rows1 .*Its rows are in postgres.*nbigint.*in/a.csv.*1 row from 1 input ?schedule");
        assertThat(postgres.sql("SELECT n FROM t")).containsExactly("1");
        assertThat(text(".runs li > a")).isEqualTo("t");

        decant.write("in/b.csv", "n,m\n1,2\n3,4,5\n6,7\n8,9\n");
        click("[aria-label='Run now: t']");
        awaitText("#reason", "failed.*in/b.csv, line 3");

        decant.write("in/b.csv", "n,m\n3,4\n");
        decant.output("run");
        clock.advance(Duration.ofSeconds(11));
        awaitText(".title .status, .figures", "^Loaded Rows2 ");

        decant.output("drop", "t");
        clock.advance(Duration.ofSeconds(11));
        awaitText(".title .status", "Not loaded");
    }

    @Test
    void behindAProxyPagesRunsAndQueriesWorkAtThePublicAddress() throws Exception {
        decant.write("a.csv", "n\n42\n");
        declare("t: {from: a.csv}");
        try (TestWebServer proxy = TestWebServer.start()) {
            ServerOptions options = new ServerOptions();
            options.url = URI.create(proxy.url(""));
            served = new Served(decant, options, clock);
            proxy.otherwise(this::forward);

            tab.open(proxy.url("/tables/t?token=" + Served.TOKEN));
            click("[aria-label='Run now: t']");
            click("a.button");
            tab.await("document.querySelector('.CodeMirror')");
            click("#run-query");
            awaitText("#rows td", "^42$");
            assertThat(tab.evaluate("location.origin")).isEqualTo(proxy.url(""));

            proxy.otherwise(request -> Reply.of(502, "<h1>Bad Gateway</h1>").with("Content-Type", "text/html"));
            awaitText("#notice", "this page may be out of date");
            proxy.otherwise(this::forward);
            tab.await("document.getElementById('notice').textContent === ''");
            leave();
        }
    }

    /** As nginx does by default, it names the server by the server's own address, and leaves the origin as it is. */
    private Reply forward(TestWebServer.Request request) throws IOException, InterruptedException {
        HttpRequest.Builder onward = served.bare(request.uri().toString())
                .method(request.method(), HttpRequest.BodyPublishers.ofString(request.body()));
        Stream.of("Origin", "Accept")
                .filter(name -> !request.header(name).isEmpty())
                .forEach(name -> onward.header(name, request.header(name)));
        HttpResponse<String> answer = served.send(onward);
        Reply reply = Reply.of(answer.statusCode(), answer.body());
        for (String name : List.of("Content-Type", "Content-Security-Policy")) {
            reply = reply.with(name, answer.headers().firstValue(name).orElse(""));
        }
        return reply;
    }
}
