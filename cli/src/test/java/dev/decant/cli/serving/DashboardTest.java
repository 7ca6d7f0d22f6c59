package dev.decant.cli.serving;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeStorage;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.Waits;
import dev.decant.serve.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The dashboard in a real browser. */
class DashboardTest extends BrowsedProject {
    private static final String HOSTILE = "</td></script><img src=x onerror=alert(1)>\"'&amp;{{token}}";
    private static final String DRAWN =
            "echarts.getInstanceByDom(document.querySelector('.decant-plot')).getOption().series[0].data";

    @Test
    void namesAndValuesAreOnlyText() throws Exception {
        String quoted = "\"" + HOSTILE.replace("\"", "\"\"") + "\"";
        String name = "<img src=x onerror=alert(1)>";
        decant = Decant.in(folder.resolve(name));
        decant.write("in/" + name + ".csv", "label,n\n" + quoted + ",1\nb,2\n" + quoted + ",3,4\nc,5\n");
        String tables = """
                tables:
                  t: {from: in, max-rejects: 1}
                  model:
                    sql: |
                      SELECT label AS %1$s, n FROM t
                  failing:
                    sql: SELECT CAST(label AS INTEGER) FROM t
                charts:
                  drawn:
                    sql: FROM model
                    title: |-
                      %2$s
                  broken:
                    sql: SELECT CAST(label AS INTEGER) FROM t
                """.formatted(quoted, HOSTILE);
        decant.write("decant.yaml", tables);
        served = new Served(decant);
        served.post("/run?wait=true", "");
        decant.write("decant.yaml", tables + quoted.replace("\"\"", "\\\"") + ": 1\n");
        Waits.await("the mistake", () -> served.text("/graph").contains("last good version"));

        for (String page :
                List.of("/tables", "/tables/t", "/tables/model", "/tables/failing", "/graph", "/runs", "/")) {
            tab.resize(360, 700);
            tab.open(served.url(page));
            if (page.equals("/")) {
                tab.await(
                        "document.querySelector('#chart-drawn summary') && document.querySelector('#chart-broken samp')");
                tab.evaluate("document.querySelector('summary').click()");
                tab.await("document.querySelector('details td')");
                assertThat(tab.evaluate("document.querySelector('details td').textContent"))
                        .isEqualTo(HOSTILE);
            }
            assertThat(tab.evaluate("document.querySelector('main').textContent"))
                    .as(page)
                    .contains(HOSTILE);
            assertThat(tab.evaluate("document.title")).contains(name);
            assertThat(tab.evaluate("document.querySelectorAll('img, body script').length"))
                    .as(page)
                    .isEqualTo("0");
            assertThat(tab.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .as("%s fits", page)
                    .isEqualTo("true");
        }
        tab.open(served.url("/tables/t"));
        assertThat(tab.evaluate("document.querySelector('.data td').textContent"))
                .isEqualTo(HOSTILE);
        assertThat(tab.evaluate("document.querySelector('#rejects').textContent"))
                .contains("</td></script>", name + ".csv");
    }

    @Test
    void aRunIsStartedFromTheKeyboardAndShowsWithoutLosingTheFocus() throws Exception {
        decant.write("a.csv", "n\n1\n");
        decant.write("decant.yaml", "tables: {t: {from: a.csv}}");
        served = new Served(decant);
        tab.open(served.url("/tables"));
        Waits.await("the button is reached", () -> {
            tab.press("Tab", 9, "");
            return tab.evaluate("document.activeElement.ariaLabel").equals("Run now: t");
        });
        tab.press("Enter", 13, "\r");

        tab.await("document.querySelector('.state').textContent.includes('Loaded')");
        assertThat(tab.evaluate("document.activeElement.ariaLabel")).isEqualTo("Run now: t");
    }

    @Test
    void aScheduledSearchReachesTheOpenChartThroughABucketAndSendsItsMessage() throws Exception {
        try (TestWebServer web = TestWebServer.start();
                FakeStorage storage = new FakeStorage()) {
            AtomicInteger rating = new AtomicInteger(3);
            String search = web.on(
                    "/search",
                    request -> Reply.of(200, page(Integer.parseInt(request.parameter("offset")), rating.get())));
            String messages = "/2010-04-01/Accounts/AC123/Messages.json";
            web.on(messages, request -> Reply.of(201, "{}"));
            decant = storage.serving(decant)
                    .withEnv("TWILIO_API_URL", web.url(""))
                    .withEnv("TWILIO_ACCOUNT_SID", "AC123")
                    .withEnv("TWILIO_AUTH_TOKEN", "twilio-token")
                    .withEnv("TWILIO_FROM", "+14155550100");
            decant.write("decant.yaml", """
                    tables:
                      raw:
                        from: %s
                        paging: {style: offset, records: .businesses, total: .total, size: 2}
                        mode: append
                        to: gs://lake/raw
                        layout: shops-${run}.jsonl
                        schedule: "0 6 1 * *"
                      shops:
                        from: gs://lake/raw/*.jsonl
                        watch: true
                        jq: 'select(.kind != "truck") | {id, city, rating}'
                        mode: merge
                        key: id
                      by_city:
                        sql: SELECT city, avg(rating) AS rating FROM shops GROUP BY city ORDER BY city
                    charts:
                      cities: {sql: FROM by_city, type: bar}
                    notify:
                      - {sms: "+14155550123", when: loaded, tables: [by_city]}
                    """.formatted(search));
            served = new Served(decant, new ServerOptions(), clock);
            tab.resize(1200, 800);
            tab.open(served.url("/"));
            tab.evaluate("window.neverReloaded = true");
            assertThat(tab.evaluate("document.querySelector('.decant-charts').textContent"))
                    .contains("It appears once by_city");

            clock.advance(Duration.ofMinutes(1));
            tab.await(DRAWN + " == '3,0,3,1'");
            assertThat(web.requests("/search")).hasSize(3);

            rating.set(5);
            clock.advance(Duration.ofDays(31));
            tab.await(DRAWN + " == '5,0,5,1'");
            Waits.await("both messages", () -> web.requests(messages).size() == 2);

            assertThat(tab.evaluate("window.neverReloaded")).isEqualTo("true");
            assertThat(web.requests(messages).get(1).body()).contains("To=%2B14155550123", "by_city");
            assertThat(storage.objects).containsKeys("gs://lake/raw/shops-1.jsonl", "gs://lake/raw/shops-2.jsonl");
            assertThat(decant.rows("SELECT count(*) FROM shops")).containsExactly("4");
            assertThat(served.errors).isEmpty();
            leave();
            served.close();
        }
    }

    /** Five shops in two cities, of which the last is a truck. */
    private static String page(int offset, int rating) {
        return IntStream.range(offset, Math.min(5, offset + 2))
                .mapToObj(id -> "{\"id\": %d, \"city\": \"%s\", \"kind\": \"%s\", \"rating\": %d}"
                        .formatted(id, id % 2 == 0 ? "A" : "B", id == 4 ? "truck" : "shop", id == 4 ? 1 : rating))
                .collect(joining(",", "{\"total\": 5, \"businesses\": [", "]}"));
    }
}
