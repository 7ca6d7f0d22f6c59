package dev.decant.cli.sources;

import static dev.decant.cli.harness.TestArchives.gzip;
import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceWebTest {
    private static final String NUMBERS =
            IntStream.range(0, 5000).mapToObj(Integer::toString).collect(Collectors.joining("\n", "n\n", "\n"));
    private static final byte[] NUMBER_BYTES = NUMBERS.getBytes(UTF_8);

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder).withEnv("TMPDIR", folder.toString());
    }

    @Test
    void readsTheMatchingLinksOnceEachAndLeavesNoFiles() {
        web.serve("/get/May Bicimad.aspx", zip(member("a.json", "{\"at\":\"ESPAÑA\"}\n".getBytes(ISO_8859_1))));
        web.serve("/data/añoBicimad.aspx", zip(member("b.json", "{\"at\":\"SOL\"}\n")));
        String page = web.serve("/data/Datos-(1)", """
                <a href="/get/May Bicimad.aspx">May</a> <a href="/get/May%20Bicimad.aspx#top">again</a>
                <A HREF='a&ntilde;oBicimad.aspx'>June</A> <a href="/help.aspx">Help</a>
                <!-- <a href="/oldBicimad.aspx"> --> <a href="mailto:Bicimad.aspx">mail</a>
                """);
        assertThat(decant.output("cat", page, "--links", "Bicimad\\.aspx$", "--encoding", "latin1"))
                .isEqualTo("at\nESPAÑA\nSOL\n");
        assertThat(decant.files()).isEmpty();
    }

    @Test
    void linksStartFromWhereARedirectEnds() {
        web.serve("/new/a.csv", "n\n1\n");
        web.serve("/new/", "<a href=a.csv>a</a>");
        assertThat(decant.output("cat", web.on("/old", request -> Reply.redirect("new/")), "--links", "csv"))
                .isEqualTo("n\n1\n");
    }

    @Test
    void aSavedPageLeadsToFilesBesideItAndOnTheWeb() {
        decant.write("site/files/a.csv", "n\n1\n");
        decant.write(
                "site/index.html", "<a href=/files/a.csv>a</a><a href=" + web.serve("/b.csv", "n\n2\n") + ">b</a>");
        assertThat(decant.output("cat", "site/index.html", "--links", "csv$")).isEqualTo("n\n1\n2\n");
    }

    @Test
    void aPageWithNoMatchingLinkShowsThoseItHas() {
        String page = web.serve("/", "<a href=/about>about</a><a href=/trips.zip>trips</a>");
        decant.run("cat", page, "--links", "\\.csv$").failed(3, page, "no link matches", "/trips.zip, /about");
        decant.run("cat", page, "--links", "*.zip").failed(2, "no glob");
    }

    @Test
    void downloadsFourAtATimeAndKeepsTheirOrder() {
        CountDownLatch four = new CountDownLatch(4);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        web.on("/part", request -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            four.countDown();
            boolean met = four.await(20, SECONDS);
            running.decrementAndGet();
            return Reply.of(met ? 200 : 400, "n\n" + request.parameter("n") + "\n");
        });
        assertThat(decant.output("cat", web.url("/part?n=${n}"), "--each", "n=1..9"))
                .isEqualTo("n\n1\n2\n3\n4\n5\n6\n7\n8\n9\n");
        assertThat(most).hasValue(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 404, 410})
    void namesTheMonthThatIsAbsent(int status) {
        web.serve("/01.csv", "n\n1\n");
        web.on("/02.csv", request -> Reply.of(status, "n\n666\n"));
        web.serve("/03.csv", "n\n3\n");
        String months = web.url("/${month}.csv");
        Decant.Result failed = decant.run("cat", months, "--each", "month=01..03");
        assertThat(failed.failed(3, "/02.csv", "answered " + status, "--missing")
                        .out())
                .doesNotContain("666");
        decant.run("cat", months, "--each", "month=01..03", "--missing", "trailing")
                .failed(3, "/02.csv", "a later input is there");
        Decant.Result skipped = decant.run("cat", months, "--each", "month=01..03", "--missing", "skip");
        assertThat(skipped.succeeded().out()).isEqualTo("n\n1\n3\n");
        assertThat(skipped.err()).contains("/02.csv", "skipped as missing");
    }

    @Test
    void eachRangeMayEndEarlyButNotBeAbsentAltogether() {
        web.serve("/green/2019-2.csv", "n\n1\n");
        web.serve("/green/2019-1.csv", "n\n0\n");
        web.serve("/green/2020-1.csv", "n\n2\n");
        web.serve("/yellow/2019-1.csv", "n\n3\n");
        String months = web.url("/${kind}/${year}-${month}.csv");
        String[] command = {
            "cat",
            months,
            "--missing=trailing",
            "--each=year=2019..2020",
            "--each=month=1..2",
            "--each=kind=green,yellow"
        };
        assertThat(decant.run(command).succeeded().lines()).containsExactlyInAnyOrder("n", "0", "1", "2", "3");
        command[5] = "--each=kind=green,yelow";
        decant.run(command).failed(3, "yelow/2019-1.csv", "the rest of its range is absent too");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE html>\n<html><body>Sorry</body></html>",
                "\uFEFF\n  <HTML lang=en>Sorry",
                "<?xml version=\"1.0\"?>\n<Error><Code>AccessDenied</Code></Error>",
                "<br />\n<b>Fatal error</b>: no database",
                "<div class=\"error\">Sorry</div>"
            })
    void anErrorPageWithStatus200IsNoData(String page) {
        Decant.Result result = decant.run("cat", web.serve("/a.csv", page)).failed(3, "/a.csv", "HTML page");
        assertThat(result.out()).isEmpty();
        web.on("/b.csv", request -> Reply.of(200, gzip(page)).with("Content-Encoding", "gzip"));
        decant.run("cat", web.url("/b.csv")).failed(3, "HTML page");
    }

    @Test
    void dataIsDataWhateverItsContentType() {
        String url = web.on("/a", request -> Reply.of(200, "<id>,n\n1,2\n").with("Content-Type", "text/html"));
        assertThat(decant.output("cat", url)).isEqualTo("<id>,n\n1,2\n");
    }

    @Test
    void triesAgainAfterAPassingFailureButNotForEver() {
        String url = web.inTurn("/a", request -> Reply.of(503, ""), request -> Reply.of(200, "n\n1\n"));
        assertThat(decant.output("cat", url)).isEqualTo("n\n1\n");
        web.on("/b", request -> Reply.of(500, "{\"error\": \"disk on fire\"}"));
        decant.run("cat", web.url("/b"), "--retries=1", "--missing=skip").failed(4, "500", "disk on fire", "2 times");
        assertThat(web.requests("/b")).hasSize(2);
    }

    @Test
    void aSilentServerTimesOut() {
        String url = web.on("/a", request -> Reply.of(new CountDownLatch(1).await(20, SECONDS) ? 200 : 400, ""));
        decant.run("cat", url, "--timeout=0.1", "--retries=0").failed(4, "stopped answering", "--timeout");
    }

    @Test
    void resumesWhereADownloadWasCutAsLongAsItAdvances() {
        String url = web.on("/a", request -> Reply.file(request, NUMBER_BYTES).cutAfter(10_000));
        assertThat(decant.output("cat", url, "--retries=1")).isEqualTo(NUMBERS);
        assertThat(web.requests().stream().map(request -> request.header("Range")))
                .containsExactly("", "bytes=10000-", "bytes=20000-");
    }

    @Test
    void aServerWithoutRangesStartsOverAndNothingComesTwice() {
        Reply whole = Reply.of(200, NUMBERS);
        String url = web.inTurn("/a", request -> whole.cutAfter(10_000), request -> whole);
        assertThat(decant.output("cat", url)).isEqualTo(NUMBERS);
    }

    @Test
    void neverJoinsTwoVersionsOfAFile() {
        byte[] other = NUMBERS.replace('1', '7').getBytes(UTF_8);
        String url = web.inTurn(
                "/a",
                request -> Reply.file(request, NUMBER_BYTES).cutAfter(10_000),
                request -> Reply.file(request, other));
        decant.run("cat", url).failed(4, "has changed");
    }

    @Test
    void aFileThatVanishesHalfWayIsNotMerelyMissing() {
        String url = web.inTurn(
                "/a", request -> Reply.file(request, NUMBER_BYTES).cutAfter(10_000), request -> Reply.of(404, ""));
        decant.run("cat", url, "--missing=skip").failed(4, "was cut", "404");
    }

    @Test
    void refusesEndlessRedirectsAndThoseThatLeaveTheWeb() {
        decant.run("cat", web.on("/a", request -> Reply.redirect("/a"))).failed(4, "without end");
        String file = decant.write("own.csv", "n\n1\n").toUri().toString();
        decant.run("cat", web.on("/b", request -> Reply.redirect(file))).failed(4, "not a web address");
    }

    @Test
    void valuesStayInTheirPlaceInTheUrl() {
        web.serve("/a b/c#d.csv", "n\n1\n");
        decant.output("cat", web.url("/a b/${x}.csv?k=1"), "--each", "x=c#d", "--params", "q=${x}&y=ñ +");
        TestWebServer.Request request = web.requests().get(0);
        assertThat(request.parameter("k")).isEqualTo("1");
        assertThat(request.parameter("q")).isEqualTo("c#d&y=ñ +");
    }

    @Test
    void namesTheSchemesThatThereAre() {
        decant.run("cat", "gopher://127.0.0.1/a").failed(2, "gopher://", "https");
        decant.run("cat", "http://").failed(2, "not a valid URL");
    }
}
