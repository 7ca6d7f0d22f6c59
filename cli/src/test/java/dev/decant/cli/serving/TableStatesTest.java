package dev.decant.cli.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** An open page shows how each table really stands, whichever command or edit has changed that. */
class TableStatesTest extends BrowsedProject {
    @Test
    void editsAndDropsShowBeforeAnyRun() throws Exception {
        decant.write("a.csv", "n\n1\n");
        decant.write("in/a.csv", "n\n1\n");
        String last = "last: {sql: FROM model}";
        String clocked = "clocked: {sql: \"SELECT now(), n FROM 'a.csv'\"}";
        declare(
                "trips: {from: a.csv}",
                "inbox: {from: in/*.csv, watch: true}",
                "model: {sql: FROM trips}",
                last,
                clocked);
        decant.output("run");
        serve("/tables");
        awaitText(".state", "^(Loaded ?){5}$");

        declare(
                "trips: {from: a.csv}",
                "inbox: {from: ni/*.csv, watch: true}",
                "model: {sql: FROM trps}",
                last,
                clocked);
        awaitState("model", "Cannot run.*there is no table trps");
        awaitState("inbox", "Source not found.*ni/\\*.csv.*no such folder");
        awaitState("last", "Out of date.*It reads model");

        declare("trips: {from: a.csv}", "model: {sql: SELECT n + 1 FROM trips}", last);
        awaitState("model", "Out of date.*`sql` changed");
        decant.output("run", "model");
        awaitState("model", "Loaded$");
        awaitState("last", "Out of date.*table model changed");

        declare("trips: {from: a.csv, types: {n: double}}", "model: {sql: SELECT n + 1 FROM trips}");
        awaitState("trips", "Out of date.*`types` changed");
        click("[aria-label='Run now: trips']");
        awaitState("trips", "Loaded$");
        awaitState("model", "Loaded$");

        decant.output("drop", "trips");
        awaitState("trips", "Not loaded$");
        awaitState("model", "Out of date");
    }

    @Test
    void aModelFileShowsWithItsDescriptionAndItsEdits() throws Exception {
        declare("t: {sql: SELECT 1 AS n, description: One <b>row}");
        decant.write("models/twice.sql", "SELECT 2 * n FROM t");
        decant.output("run");
        serve("/tables/t");
        assertThat(text(".description")).isEqualTo("One <b>row");

        open("/tables/twice");
        decant.write("models/twice.sql", "SELECT n + n FROM t");
        awaitText("main", "Out of date.*SELECT n \\+ n FROM t");
    }

    @Test
    void aFailureIsExplainedAtTheTopInKeysAndEndsWhenAnotherCommandMendsIt() throws Exception {
        decant.write("a.csv", "n,m\n1,2\n");
        declare(
                "t: {from: a.csv, mode: replace}",
                "model: {sql: FROM t}",
                "nightly: {sql: FROM model, schedule: '@daily'}");
        decant.output("run");
        decant.write("a.csv", "n,m\n1,2\n3,4,5\n6,7\n8,9\n");
        serve("/tables/t");
        click("[aria-label='Run now: t']");
        awaitText("#reason:has(+ .figures)", "Its last run failed.*a.csv, line 3.*`max-rejects");
        assertThat(text("main")).doesNotContain("--");
        open("/tables");
        awaitState("model", "Skipped");
        awaitState("nightly", "Out of date.*It reads model");

        decant.write("a.csv", "n,m\n1,2\n");
        decant.output("run");
        awaitText(".state", "^Loaded Loaded Loaded$");
    }

    @Test
    void anEmptiedWatchedFolderIsNothingNew() throws Exception {
        Path good = decant.write("in/a.csv", "n,m\n1,2\n");
        declare("t: {from: in, watch: true, watch-quiet: 0, mode: sync}");
        decant.output("run");
        Path bad = decant.write("in/b.csv", "n,m\n1,2\n3,4,5\n6,7\n8,9\n");
        serve("/tables");
        awaitState("t", "Failed");

        Files.delete(bad);
        Files.delete(good);
        click("[aria-label='Run now: t']");
        awaitState("t", "Loaded$");
        assertThat(decant.rows("SELECT n FROM t")).containsExactly("1");
    }

    @Test
    void aSourceThatHangsHoldsUpOnlyItsReadersAndCanBeCancelled() throws Exception {
        CountDownLatch never = new CountDownLatch(1);
        try (TestWebServer web = TestWebServer.start()) {
            String hanging = web.on("/hangs.csv", request -> {
                never.await();
                return Reply.of(200, "n\n1\n");
            });
            decant.write("a.csv", "n\n1\n");
            declare(
                    "hangs: {from: '" + hanging + "'}",
                    "reader: {sql: FROM hangs}",
                    "local: {from: a.csv}",
                    "remote: {from: '" + web.serve("/b.csv", "n\n1\n") + "'}",
                    "runaway: {sql: 'SELECT sum(hash(range)) FROM range(10000000000000)'}");
            serve("/tables");
            click(".primary");
            awaitState("local", "Loaded");
            awaitState("remote", "Loaded");
            awaitState("reader", "Queued Waiting for hangs");
            awaitState("runaway", "Running");

            click("[aria-label='Cancel: runaway']");
            awaitState("runaway", "Not loaded");
            awaitState("hangs", "Running");
            open("/runs");
            click("header [data-run^='/cancel']");
            awaitText(".runs", "^(?!.*(Running|Queued|Cancelling))");
            assertThat(text(".runs li:has(.warn) > a").split(" "))
                    .containsExactlyInAnyOrder("hangs", "reader", "runaway");
            assertThat(text(".runs li:has(.good) > a").split(" ")).containsExactlyInAnyOrder("local", "remote");
            assertThat(served.errors).isEmpty();

            never.countDown();
            assertThat(served.post("/run?table=hangs&wait=true", "").body())
                    .isEqualTo("hangs: loaded 1 row from 1 input\nreader: loaded 1 row\n");
        } finally {
            never.countDown();
        }
    }

    @Test
    void aDownloadIsListedOnceWithItsOwnSize() throws Exception {
        try (ServerSocket slow = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "http://127.0.0.1:" + slow.getLocalPort();
            declare("t: {from: '" + address + "/t.csv'}");
            serve("/runs");
            click(".primary");
            try (Socket download = slow.accept()) {
                new BufferedReader(new InputStreamReader(download.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .forEach(header -> {});
                OutputStream out = download.getOutputStream();
                out.write(("HTTP/1.1 200 OK\r\nContent-Length: 400000\r\n\r\nnnn\n" + "123\n".repeat(49_999))
                        .getBytes(UTF_8));
                awaitText(".runs li", "^Running t 200.0 kB of 400.0 kB downloaded");
                out.write("123\n".repeat(50_000).getBytes(UTF_8));
                awaitText(".runs li", "^Loaded t 99,999 rows from 1 input");
            }
            assertThat(text(".runs li > a")).isEqualTo("t");
        }
    }
}
