package dev.decant.cli.sources;

import static dev.decant.cli.harness.TestArchives.gzip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.TestWebServer.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SourcePagingTest extends CommandTest {
    private static final String OFFSET = "style=offset records=.items total=.total";

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    @Test
    void advancesByTheRecordsReceivedWhenTheSizeIsClamped() {
        web.on("/api", request -> byOffset(request, 3, 10, 10));
        assertThat(read(OFFSET + " size=50").succeeded().lines()).isEqualTo(records(0, 10));
        assertThat(parameters("offset")).containsExactly("0", "3", "6", "9");
        assertThat(read("style=offset records=.items[] size=50").succeeded().lines())
                .isEqualTo(records(0, 10));
    }

    @Test
    void stopsAtADeclaredCapWithoutReachingPastIt() {
        web.on("/api", request -> byOffset(request, 50, 1000, 1000));
        Decant.Result result = read(OFFSET + " size=50 cap=240").succeeded();
        assertThat(result.lines()).isEqualTo(records(0, 240));
        assertThat(result.err()).contains("240 of 1000", "--each");
        assertThat(parameters("limit")).containsExactly("50", "50", "50", "50", "40");
    }

    @Test
    void aShortfallIsAnErrorOrUnderACapAWarning() {
        web.on("/api", request -> byOffset(request, 3, 7, 10));
        read(OFFSET).failed(4, "7 of the 10", "cap=");
        Decant.Result capped = read(OFFSET + " cap=240").succeeded();
        assertThat(capped.lines()).isEqualTo(records(0, 7));
        assertThat(capped.err()).contains("7 of the 10");
    }

    @Test
    void aRepeatedPageIsAnErrorOrUnderACapAWarning() {
        web.on("/api", request -> Reply.of(200, records(0, 3).toString()));
        read("style=page").failed(4, "page 2 repeats", "param=");
        Decant.Result capped = read("style=page cap=100").succeeded();
        assertThat(capped.lines()).isEqualTo(records(0, 3));
        assertThat(capped.err()).contains("page 2 repeats");
    }

    @Test
    void aRecordThatSlipsOntoALaterPageIsKeptOnce() {
        pages(records(0, 3).toString(), records(1, 4).toString(), "[]");
        Decant.Result result = read("style=page").succeeded();
        assertThat(result.lines()).isEqualTo(records(0, 4));
        assertThat(result.err()).contains("2 of the records came twice");
    }

    @Test
    void recordsThatMayHaveComeInPlaceOfOthersStopTheWalk() {
        pages(records(0, 3).toString(), records(3, 4).toString(), "[{\"id\":1}]", "[]");
        read("style=page").failed(4, "out of order", "cap=");

        pages("[{\"n\":1},{\"n\":2}]", "[{\"n\":2}]", "[]");
        read("style=page").failed(4, "may have come twice", "cap=");
        pages("[{\"n\":1},{\"n\":2}]", "[{\"n\":2}]", "[]");
        assertThat(read("style=page cap=100").succeeded().lines())
                .as("these may only be alike")
                .hasSize(3);
    }

    @Test
    void aListThatShiftsWhileItIsReadLosesNoRecordInSilence() {
        String page = "{\"total\": %d, \"items\": %s}";
        pages(page.formatted(5, records(0, 3)), page.formatted(4, records(4, 5)));
        read(OFFSET).failed(4, "fell from 5 to 4");

        pages(page.formatted(5, records(0, 3)), page.formatted(5, records(2, 4)));
        read(OFFSET).failed(4, "in place of others");

        pages(page.formatted(4, records(0, 3)), page.formatted(5, records(2, 4)));
        assertThat(read(OFFSET).succeeded().lines()).isEqualTo(records(0, 4));
    }

    @Test
    void numberedPagesEndAtAnEmptyOneOrAt404AfterAShortOne() {
        web.on("/api", request -> {
            int page = Integer.parseInt(request.parameter("p"));
            return page > 2
                    ? Reply.of(404, "")
                    : Reply.of(200, records(page * 3, Math.min(8, page * 3 + 3)).toString());
        });
        assertThat(read("style=page param=p start=0 size=3 size-param=n")
                        .succeeded()
                        .lines())
                .isEqualTo(records(0, 8));
        assertThat(parameters("n")).containsOnly("3");
    }

    @Test
    void aShortfallOfNumberedPagesSuggestsThatTheyStartAtZero() {
        web.on("/api", request -> {
            int page = Integer.parseInt(request.parameter("page"));
            return Reply.of(200, "{\"total\": 8, \"items\": " + records(page * 3, Math.min(8, page * 3 + 3)) + "}");
        });
        read("style=page records=.items total=.total").failed(4, "5 of the 8", "start=0");
        read("style=page records=.items").failed(2, "page 0", "start=0");
    }

    @Test
    void aPageThatFailsHalfWayIsNeitherTheEndNorMissing() {
        web.inTurn("/api", request -> Reply.of(200, records(0, 3).toString()), request -> Reply.of(404, ""));
        read("style=page", "--missing=skip").failed(4, "page 2, after 3 records", "404");
    }

    @Test
    void anErrorWithStatus200IsNotTheEnd() {
        pages("{\"items\": [{\"id\":0}]}", "{\"error\": \"busy\"}");
        read("style=offset records=.items").failed(1, "page 2", "the page has .error");
        pages("{\"items\": [{\"id\":0}]}", "{\"error\": \"busy\"}");
        read("style=offset records=.items[]").failed(1, "page 2", "the page has .error");
        pages("{\"items\": [{\"id\":0}]}", "<html>Busy</html>");
        read("style=offset records=.items").failed(4, "page 2 is not JSON", "HTML");
    }

    @Test
    void followsACursorThroughAnEmptyPageAndKeepsEveryDigit() {
        pages(
                "{\"data\": [{\"id\": 12345678901234567890123}], \"more\": \"a+b/c=\"}",
                "{\"data\": [], \"more\": 9007199254740993}",
                "{\"data\": [{\"id\": 0.10}], \"more\": null}");
        assertThat(read("style=cursor records=.data next=.more param=after")
                        .succeeded()
                        .lines())
                .containsExactly("{\"id\":12345678901234567890123}", "{\"id\":0.10}");
        assertThat(parameters("after")).containsExactly("", "a+b/c=", "9007199254740993");
    }

    @Test
    void aScrollMayHandBackTheSameCursorWithNewRecords() {
        String page = "{\"data\": %s, \"scroll\": \"s\"}";
        pages(
                page.formatted(records(0, 2)),
                page.formatted(records(2, 4)),
                page.formatted(records(4, 5)),
                page.formatted("[]"));
        assertThat(read("style=cursor records=.data next=.scroll").succeeded().lines())
                .isEqualTo(records(0, 5));
    }

    @Test
    void aMisspeltNextDoesNotPassForTheLastPage() {
        pages("{\"data\": [{\"id\":0}], \"meta\": {\"next_token\": \"b\"}}");
        read("style=cursor records=.data next=.next").failed(1, "next=.meta.next_token");
        read("style=link records=.data").failed(1, "next=.meta.next_token");
        pages("{\"data\": [{\"id\":0}], \"has_more\": true}");
        read("style=cursor records=.data next=.cursor").failed(1, ".has_more");
        web.on("/api", request -> Reply.of(200, "[{\"id\":0}]").with("Link", "<?page=2>; rel=next"));
        read("style=cursor next=$headers.cursor").failed(1, "Link header", "style=link");
    }

    @Test
    void followsLinksInTheHeaderOrTheBody() {
        web.on(
                "/api",
                request -> request.parameter("page").isEmpty()
                        ? Reply.of(200, gzip(records(0, 2).toString()))
                                .with("Content-Encoding", "gzip")
                                .with("Link", "</api?page=9>; rel=\"last\", <?page=2&ids=1,2>; rel=\"next\"")
                        : Reply.of(200, records(2, 3).toString())
                                .with("Link", "</api>; rel=\"prev\"")
                                .with("X-Total", "3"));
        assertThat(read("style=link").succeeded().lines()).isEqualTo(records(0, 3));
        assertThat(parameters("ids")).containsExactly("", "1,2");
        web.serve("/second", "{\"results\": [{\"id\":1}], \"next\": null}");
        pages("{\"results\": [{\"id\":0}], \"next\": \"" + web.url("/second") + "\"}");
        assertThat(read("style=link records=.results next=.next").succeeded().lines())
                .isEqualTo(records(0, 2));
    }

    @Test
    void aTotalMayComeInAHeader() {
        web.on("/api", request -> Reply.of(200, records(0, 2).toString()).with("X-Total-Count", "2"));
        assertThat(read("style=page total=$headers[\"x-total-count\"]")
                        .succeeded()
                        .lines())
                .isEqualTo(records(0, 2));
    }

    @Test
    void waitsOutARateLimitAndTriesACutPageAgain() {
        Reply page = Reply.of(200, records(0, 2).toString());
        web.inTurn(
                "/api",
                request -> Reply.of(429, "{\"error\": {\"code\": \"TOO_MANY_REQUESTS_PER_SECOND\"}}")
                        .with("Retry-After", "0"),
                request -> page.cutAfter(10),
                request -> page,
                request -> Reply.of(204, ""));
        assertThat(read("style=offset").succeeded().lines()).isEqualTo(records(0, 2));
    }

    @Test
    void saysOnATerminalHowLongTheServerHasItWait() {
        web.inTurn("/api", request -> Reply.of(429, "").with("Retry-After", "1"), request -> Reply.of(200, "[]"));
        decant = decant.withTerminal(200);
        assertThat(read("style=page").succeeded().err()).contains("answered 429; trying again in 1 s");
    }

    @Test
    void aSpentQuotaStopsTheRunAtOnce() {
        web.on(
                "/api",
                request -> Reply.of(429, "{\"error\": {\"code\": \"ACCESS_LIMIT_REACHED\"}}")
                        .with("RateLimit-Remaining", "0")
                        .with("RateLimit-ResetTime", "2999-01-01T00:00:00+00:00"));
        read(OFFSET, "--each=city=1..50", "--params=city=${city}", "--missing=skip")
                .failed(4, "quota is used up", "2999-01-01");
        assertThat(web.requests().size()).isBetween(1, 4);
        web.on("/api", request -> Reply.of(403, "").with("Retry-After", "86400"));
        read(OFFSET, "--missing=skip").failed(4, "quota is used up", "run again after");
    }

    @Test
    void aSavedPageGivesItsRecords() {
        decant.write("page.json", "{\"total\": 50, \"items\": " + records(0, 2) + "}");
        assertThat(decant.output("cat", "page.json", "--paging=style=offset", "--paging=records=.items"))
                .isEqualTo("id\n0\n1\n");
    }

    @Test
    void wrongSettingsAreNamedBeforeAnyRequest() {
        read("style=offset record=.a").failed(2, "did you mean records?");
        read("records=.a").failed(2, "needs a style");
        read("style=cursor").failed(2, "next=");
        read("style=page size=0").failed(2, "size cannot be '0'");
        read("style=page records=.[").failed(2, "not valid jq");
        assertThat(web.requests()).isEmpty();
    }

    @Test
    void decodesPagesOnceAndKeepsTheirNumbers() {
        byte[] page = "[{\"a\":\"Ñ \\u20ac\",\"b\":Infinity}]".getBytes(ISO_8859_1);
        web.on("/api", request -> Reply.of(200, page));
        assertThat(read("style=link", "--encoding", "iso-8859-1").succeeded().lines())
                .containsExactly("{\"a\":\"Ñ €\",\"b\":\"Infinity\"}");
        read("style=link").failed(1, "page 1", "--encoding");
        decant.load("t", web.url("/api"), "--paging=style=link", "--mode=replace", "--encoding=iso-8859-1")
                .succeeded();
        assertThat(decant.rows("SELECT a FROM t")).containsExactly("Ñ €");
    }

    @Test
    void aTotalThatCountsSomethingElseIsAnError() {
        web.on("/api", request -> byOffset(request, 3, 9, 3));
        read(OFFSET).failed(2, "only one page");
        web.on("/api", request -> byOffset(request, 3, 9, 6));
        read(OFFSET).failed(2, "gives 6", "records beyond");
        web.on("/api", request -> byOffset(request, 3, 3, 3));
        assertThat(read(OFFSET).succeeded().lines()).isEqualTo(records(0, 3));
    }

    @Test
    void refusesToCountRecordsThatAreFiltered() {
        read("style=offset records=.items[]|select(.ok)").failed(2, "--jq");
    }

    @Test
    void anEmptyPageDoesNotTakeBackTheTotal() {
        pages("{\"items\":[{\"n\":1}],\"total\":4}", "{\"items\":[],\"total\":0}");
        read(OFFSET).failed(4, "1 of the 4");
    }

    @Test
    void recordsNeedNotBeObjects() {
        for (String record : List.of("\"a,b\"", "7", "[1,2]")) {
            pages("[" + record + "]");
            assertThat(read("style=link", "--jq", "{v: .}").succeeded().lines())
                    .containsExactly("{\"v\":" + record + "}");
        }
    }

    private Decant.Result read(String paging, String... options) {
        List<String> command = new ArrayList<>(List.of("cat", web.url("/api"), "-o", "jsonl"));
        for (String setting : paging.split(" ", -1)) {
            command.add("--paging=" + setting);
        }
        command.addAll(List.of(options));
        return decant.run(command.toArray(String[]::new));
    }

    private void pages(String... bodies) {
        List<TestWebServer.Handler> turns = new ArrayList<>();
        for (String body : bodies) {
            turns.add(request -> Reply.of(200, body));
        }
        web.inTurn("/api", turns.toArray(TestWebServer.Handler[]::new));
    }

    private List<String> parameters(String name) {
        return web.requests().stream().map(request -> request.parameter(name)).toList();
    }

    private static Reply byOffset(Request request, int mostPerPage, int served, int total) {
        int offset = Integer.parseInt(request.parameter("offset"));
        int limit = request.parameter("limit").isEmpty() ? mostPerPage : Integer.parseInt(request.parameter("limit"));
        int end = Math.min(served, offset + Math.min(limit, mostPerPage));
        return Reply.of(200, "{\"total\": " + total + ", \"items\": " + records(offset, end) + "}");
    }

    private static List<String> records(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> "{\"id\":" + id + "}").toList();
    }
}
