package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.TestWebServer.Request;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiRequestsTest extends CommandTest {
    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    @Test
    void anAnswerWithANextPageStops() {
        String flagged = web.serve("/a", "{\"data\":[{\"id\":1,\"s\":\"}\\\"\"}],\"has_more\":true}");
        decant.load("t", flagged).failed(2, ".has_more is true", "--paging records=.data");
        decant.load("t", flagged).failed(2, "next page");
        decant.load("t", flagged, "--as-is").succeeded();
        decant.run("cat", web.on("/b", request -> Reply.of(200, "[{\"id\":1}]").with("Link", "</b?p=2>; rel=\"next\"")))
                .failed(2, "style=link");
        decant.run("cat", web.serve("/c", "{\"value\":[1],\"meta\":{\"next_cursor\":\"x\"}}"))
                .failed(2, "style=cursor --paging next=.meta.next_cursor");
        decant.run("cat", web.serve("/d", "{\"value\":[1],\"@odata.nextLink\":\"/d?p=2\"}"))
                .failed(2, "style=link --paging next='.\"@odata.nextLink\"'");
        decant.run("cat", web.serve("/e", "{\"data\":[1],\"meta\":{\"page\":1,\"total_pages\":9}}"))
                .failed(2, "page 1 of 9");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"data\":[1],\"has_more\":false,\"next_cursor\":\"x\"}",
                "{\"data\":[1],\"next\":null,\"errors\":[],\"next_billing\":\"soon\"}",
                "{\"data\":[1],\"page\":9,\"total_pages\":9}",
                "{\"authors\":[1],\"pages\":320}",
                "{\"data\":[{\"has_more\":true}]}",
                "{\"errors\":[1],\"has_more\":true}\n{\"errors\":[2],\"has_more\":true}"
            })
    void aWholeAnswerIsRead(String answer) {
        assertThat(decant.output("cat", web.serve("/a", answer), "--jq", "{all: tojson}", "-o", "jsonl")
                        .lines())
                .hasSameSizeAs(answer.lines().toList());
    }

    @Test
    void aRefusedKeyIsNoMissingInput() {
        web.serve("/1.csv", "id\n1\n");
        web.on("/2.csv", request -> Reply.of(403, ""));
        String url = web.url("/") + "${n}.csv";
        decant.run("cat", url, "--each", "n=1..2", "--missing", "trailing", "--headers", "X-Api-Key=expired")
                .failed(4, "403", "credentials");
        decant.run("cat", url, "--each", "n=1..2", "--missing", "trailing", "--headers", "User-Agent=me")
                .succeeded();
    }

    @Test
    void aRefusalInMidWalkIsNamed() {
        String url = web.inTurn("/a", request -> Reply.of(200, "[{\"id\":1}]"), request -> Reply.of(401, ""));
        assertThat(decant.load("t", url, "--paging", "style=page", "--mode", "replace")
                        .failed(4, "page 2", "401", "expired")
                        .err())
                .doesNotContain("cap");
    }

    @Test
    void placeholdersAreEncodedForJson() {
        String url = web.on("/a", request -> Reply.of(200, "[{\"id\":1}]"));
        decant.withEnv("KEY", "se\"cret-key")
                .load(
                        "t",
                        url,
                        "--var",
                        "v=a\"b\\",
                        "--var",
                        "n=12",
                        "--var",
                        "zip=007",
                        "--body",
                        "{\"in\": \"<${v}>\", \"out\": ${v}, \"n\": ${n}, \"zip\": ${zip}, \"k\": ${env.KEY}, \"password\": \"hunter22\", \"big\": 12345678901234567890.10}")
                .succeeded();
        Request sent = web.requests().get(0);
        assertThat(sent.method()).isEqualTo("POST");
        assertThat(sent.header("Content-Type")).isEqualTo("application/json");
        assertThat(sent.body())
                .isEqualTo(
                        "{\"in\":\"<a\\\"b\\\\>\",\"out\":\"a\\\"b\\\\\",\"n\":12,\"zip\":\"007\",\"k\":\"se\\\"cret-key\",\"password\":\"hunter22\",\"big\":12345678901234567890.10}");
        assertThat(decant.output("status", "t", "-o", "json")).doesNotContain("cret-key", "hunter22");
        decant.run("cat", url, "--body", "{a}").failed(2, "--body is not JSON");
        decant.run("cat", url, "--body", "{}", "--method", "get").failed(2, "--method get");
    }

    @Test
    void eachBodyIsAnInputOfItsOwn() {
        String url = web.on("/a", request -> Reply.of(200, request.body()).with("ETag", "\"same\""));
        for (String body : List.of("{\"n\":1}", "{\"n\":2}", "{ \"n\": 1 }")) {
            decant.load("t", url, "--mode", "sync", "--body", body).succeeded();
        }
        decant.load("t", url, "--mode", "sync", "--body", "{\"n\":${n}}", "--each", "n=3..4")
                .succeeded();
        assertThat(decant.rows("SELECT n FROM t ORDER BY n")).containsExactly("1", "2", "3", "4");
        assertThat(web.requests())
                .allMatch(request -> request.header("If-None-Match").isEmpty());
    }

    @Test
    void aBodyFollowsRedirectsOnlyWithinItsOrigin() {
        web.on("/new", request -> Reply.of(200, request.body()));
        assertThat(decant.output(
                        "cat", web.on("/old", request -> Reply.redirect("/new")), "--body", "{\"n\":1}", "-o", "jsonl"))
                .isEqualTo("{\"n\":1}\n");
        try (TestWebServer other = TestWebServer.start()) {
            decant.run("cat", web.on("/away", request -> Reply.redirect(other.url("/x"))), "--body", "{}")
                    .failed(4, "gets no --body");
            assertThat(other.requests()).isEmpty();
        }
    }

    @Test
    void graphQlIsPagedInTheBodyAndItsErrorsFail() {
        String page = "{\"data\":{\"nodes\":[{\"id\":%d}],\"end\":%s}%s}";
        String url = web.inTurn(
                "/q",
                request -> Reply.of(200, page.formatted(1, "\"17\"", "")),
                request -> Reply.of(200, page.formatted(2, "null", "")),
                request -> Reply.of(200, page.formatted(3, "null", ",\"errors\":[{\"message\":\"timed out\"}]")));
        String[] options = (url
                        + " --mode replace --body {\"query\":\"q\"} --paging style=cursor --paging records=.data.nodes --paging next=.data.end"
                        + " --paging param=.variables.after --paging size=5 --paging size-param=.variables.first")
                .split(" ", -1);
        decant.load("t", options).succeeded();
        assertThat(web.requests().get(1).body())
                .isEqualTo("{\"query\":\"q\",\"variables\":{\"first\":5,\"after\":\"17\"}}");
        decant.load("t", options).failed(4, "timed out");
        decant.load("u", url, "--body", "{}").failed(4, "timed out");
        assertThat(decant.rows("SELECT id FROM t")).containsExactly("1", "2");
    }

    @Test
    void aChildEndpointIsReadForEachRowOfItsParent() {
        Map<String, List<String>> items =
                new ConcurrentHashMap<>(Map.of("1", List.of("a", "b"), "2", List.of("a", "b"), "3", List.of()));
        web.serve("/orders", "[{\"id\":1},{\"id\":2},{\"id\":3}]");
        web.otherwise(request -> Reply.of(
                200,
                items.get(request.uri().getPath().split("/", -1)[2]).stream()
                        .skip(Long.parseLong(request.parameter("offset")))
                        .limit(1)
                        .map("{\"sku\":\"%s\"}"::formatted)
                        .toList()
                        .toString()));
        decant.write("decant.yaml", """
                tables:
                  items:
                    from: %s/${id}/items
                    each-sql: SELECT id FROM orders
                    paging: {style: offset}
                    jq: '{order_id: $id, sku}'
                    mode: sync
                  orders:
                    from: %<s
                """.formatted(web.url("/orders")));
        assertThat(decant.output("run", "--dry-run", "-o", "csv")).contains("--each-sql");
        decant.output("run", "items");
        assertThat(decant.rows("SELECT order_id, sku FROM items ORDER BY ALL"))
                .containsExactly("1,a", "1,b", "2,a", "2,b");
        items.putAll(Map.of("1", List.of(), "3", List.of("c")));
        decant.run("verify", "items").failed(1, "1 missing, 2 extra");
        decant.output("run");
        assertThat(decant.rows("SELECT order_id, sku FROM items ORDER BY ALL")).containsExactly("2,a", "2,b", "3,c");
        decant.output("verify", "items");
    }

    @Test
    void rowsAreDataAndMayBeNone() {
        web.otherwise(request -> Reply.of(200, "[{\"n\":1}]"));
        String url = web.url("/x/${id}");
        decant.load("t", url, "--each-sql", "SELECT 'a,b/1..3' AS id", "--tag", "id")
                .succeeded();
        assertThat(web.requests().get(0).uri().getRawPath()).isEqualTo("/x/a%2Cb%2F1..3");
        decant.load("t", url, "--each-sql", "SELECT 1 AS id WHERE false", "--tag", "id")
                .succeeded();
        decant.load("new", url, "--each-sql", "SELECT 1 AS id WHERE false").succeeded();
        assertThat(decant.rows("SELECT n, id FROM t")).containsExactly("1,\"a,b/1..3\"");
        decant.load("t", url, "--each-sql", "SELECT NULL AS id").failed(1, "has a null");
        decant.load("t", url, "--each-sql", "SELECT 1 AS other").failed(2, "uses none of its columns");
    }

    @Test
    void aRateSpacesRequestsThatRunSideBySide() {
        CountDownLatch together = new CountDownLatch(3);
        web.otherwise(request -> {
            together.countDown();
            return Reply.of(together.await(30, TimeUnit.SECONDS) ? 200 : 400, "[{\"n\":1}]");
        });
        long start = System.nanoTime();
        decant.load("t", web.url("/${id}"), "--each-sql", "SELECT range AS id FROM range(6)", "--rate", "5/s")
                .succeeded();
        // No machine, however slow or fast, may get below this.
        assertThat(System.nanoTime() - start).isGreaterThan(TimeUnit.SECONDS.toNanos(1));
        assertThat(decant.rows("SELECT count(*) FROM t")).containsExactly("6");
        decant.run("cat", web.url("/1"), "--rate", "fast").failed(2, "10/s");
    }

    @Test
    void tablesOfOneRunShareTheirPages() {
        web.on(
                "/paged",
                request -> Reply.of(
                        200,
                        request.parameter("cursor").isEmpty()
                                ? "{\"a\":[{\"n\":1}],\"b\":[{\"n\":3}],\"next\":\"x\"}"
                                : "{\"a\":[{\"n\":2}],\"b\":[]}"));
        web.on("/one", request -> Reply.of(200, "[{\"n\":\"" + request.header("Who") + "\"}]"));
        decant.write("decant.yaml", """
                tables:
                  a: {from: "%1$s/paged", mode: replace, paging: {style: cursor, records: .a, next: .next}}
                  b: {from: "%1$s/paged", mode: replace, paging: {style: cursor, records: .b, next: .next}}
                  c: {from: "%1$s/one", headers: {Who: x}}
                  d: {from: "%1$s/one", headers: {Who: y}}
                  e: {from: "%1$s/one", headers: {Who: x}}
                """.formatted(web.url("")));
        decant.output("run");
        assertThat(web.requests("/paged")).hasSize(2);
        assertThat(web.requests("/one")).hasSize(2);
        assertThat(decant.rows("SELECT (SELECT sum(n) FROM a), b.n, c.n, d.n, e.n FROM b, c, d, e"))
                .containsExactly("3,3,x,y,x");
        decant.output("run");
        assertThat(web.requests("/paged")).hasSize(4);
    }
}
