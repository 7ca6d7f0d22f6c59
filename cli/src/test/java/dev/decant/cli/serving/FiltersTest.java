package dev.decant.cli.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.Waits;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server answers for charts and filters. */
class FiltersTest {
    @AutoClose
    private static Served served;

    @BeforeAll
    static void serve(@TempDir Path folder) throws Exception {
        Decant decant = Decant.in(folder);
        decant.write("sales.csv", """
                id,region,city,at,quantity
                1,south,Rome,2024-03-01 00:00:00,3
                2,north,Oslo,2024-03-31 23:30:00,4
                3,north,Bergen,2024-04-01 00:00:00,5
                4,north,,2024-04-02 12:00:00,6
                """);
        decant.write("decant.yaml", """
                vars: {owner: us}
                tables:
                  sales: {from: sales.csv}
                filters:
                  region: {sql: SELECT DISTINCT region FROM sales}
                  city: {sql: SELECT city FROM sales WHERE region = $region, all: true}
                  size: {choices: [3, 4], default: 4}
                  day: {type: dates}
                  quantity: {type: numbers, to: 5}
                  words: {type: text}
                charts:
                  places:
                    type: number
                    sql: SELECT string_agg(id, '' ORDER BY id) FROM sales WHERE region = $region AND ($city IS NULL OR city = $city)
                  ranges:
                    type: number
                    sql: |
                      SELECT string_agg(id, '' ORDER BY id) FROM sales
                      WHERE "at" BETWEEN $day_from AND $day_to AND quantity BETWEEN $quantity_from AND $quantity_to
                  google:
                    type: number
                    dialect: bigquery
                    sql: |
                      SELECT SUM(id) FROM sales
                      WHERE DATE(`at`) BETWEEN @day_from AND @day_to AND quantity <= $quantity_to
                        AND ($city IS NULL OR city = $city)
                  sized: {type: number, sql: SELECT id FROM sales WHERE quantity = $size}
                  echo: {type: number, sql: "SELECT concat($words, $city, $owner, '$words') WHERE $city IS NULL OR true"}
                  groups: {type: table, sql: "SELECT range % 2500 AS n, n % 3 AS tie FROM range(5000) GROUP BY ALL"}
                  dense: {type: map, sql: "SELECT range // 100 / 10 AS lat, range % 100 / 10 AS lon FROM range(10000)"}
                """);
        decant.output("run");
        served = new Served(decant);
    }

    @ParameterizedTest
    @CsvSource({
        "places, 234",
        "places?city=Oslo, 2",
        "places?region=south&city=, 1",
        "ranges, 123",
        "ranges?quantity_to=, 1234",
        "ranges?quantity_to=3.5, 1",
        "ranges?quantity_from=3.4, 23",
        "ranges?day_to=2024-03-31, 12",
        "ranges?day_from=2024-03-31&day_to=2024-04-01, 23",
        "google, 6",
        "google?day_to=2024-03-31&quantity_to=4.5&city=Oslo, 2",
        "sized, 2",
        "sized?size=3, 1",
        "echo?owner=them, us$words"
    })
    void aChartHasTheRowsThatItsFiltersChoose(String address, String figure) throws Exception {
        assertThat(figure(address)).isEqualTo(figure);
    }

    @ParameterizedTest
    @ValueSource(strings = {"' OR 1=1 --", "'); SELECT 1; --", "${owner} $owner ${env.HOME}", "<b>東京</b>\\ & \"%_\"\n"})
    void aValueStaysText(String value) throws Exception {
        String encoded = URLEncoder.encode(value, UTF_8);
        assertThat(figure("echo?words=" + encoded)).isEqualTo(value + "us$words");
        assertThat(figure("echo?city=" + encoded)).isEqualTo(value + "us$words");
    }

    @ParameterizedTest
    @CsvSource({
        "ranges?day_from=2024-02-30, no date",
        "ranges?quantity_to=1%20OR%201, no number",
        "sized?size=5, not a choice",
        "groups?_sort=n, wrong _sort"
    })
    void aWrongValueIsRefused(String address, String reason) throws Exception {
        assertThat(json("/charts/" + address).path("error").asText()).contains(reason);
    }

    @Test
    void choicesFollowTheFiltersAboveThem() throws Exception {
        assertThat(json("/filters/region").get("choices")).hasToString("[\"north\",\"south\"]");
        assertThat(json("/filters/city").get("choices")).hasToString("[\"Oslo\",\"Bergen\"]");
        assertThat(json("/filters/city?region=south").get("choices")).hasToString("[\"Rome\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&_sort=2&_descending=true"})
    void theBlocksOfALargeTableHoldEachRowOnce(String order) throws Exception {
        List<String> numbers = new ArrayList<>();
        List<Integer> ties = new ArrayList<>();
        for (int offset = 0; offset < 2500; offset += 1000) {
            JsonNode block = json("/charts/groups?_offset=" + offset + order);
            assertThat(block.get("total").asInt()).isEqualTo(2500);
            for (JsonNode row : block.get("rows")) {
                numbers.add(row.get(0).asText());
                ties.add(-row.get(1).asInt());
            }
        }
        assertThat(numbers).hasSize(2500).doesNotHaveDuplicates();
        if (!order.isEmpty()) {
            assertThat(ties).isSorted();
        }
    }

    @Test
    void aDenseMapGivesThePointsOfASmallPart() throws Exception {
        assertThat(json("/charts/dense").get("cells")).isNotEmpty();
        JsonNode part = json("/charts/dense?_bounds=0.95,1.95,1.25,2.15");
        assertThat(part.get("cells")).isEmpty();
        assertThat(part.findValue("points")).hasSize(3 * 2);
    }

    @Test
    void aLargeTableIsReadFromACopyWithTheSameAnswersUntilItsNextCommit(@TempDir Path folder) throws Exception {
        Decant decant = Decant.in(folder);
        decant.write("decant.yaml", """
                vars: {rows: 1000000}
                tables:
                  shop.sales: {sql: "SELECT range % 10 AS kind FROM range($rows::INT)"}
                  kinds: {sql: "SELECT range AS kind, 'k' || range AS name FROM range(10)"}
                filters: {name: {type: text}}
                charts:
                  count:
                    type: number
                    sql: |
                      SELECT count(*), current_database() <> 'memory' AS is_copy
                      FROM shop.sales JOIN kinds USING (kind) WHERE starts_with(name, 'k3') AND $name <> name
                  qualified: {type: number, sql: "SELECT count(*) FROM shop.sales, memory.main.kinds, kinds k WHERE $name = k.name"}
                """);
        decant.output("run");
        try (Served large = new Served(decant)) {
            AtomicInteger unasked = new AtomicInteger();
            Callable<List<String>> figures = () -> new ObjectMapper()
                    .readTree(large.get("/charts/count?name=" + unasked.incrementAndGet())
                            .body())
                    .findValuesAsText("text");
            assertThat(figures.call()).containsExactly("100000", "false");
            Waits.await("the copy is read", () -> figures.call().equals(List.of("100000", "true")));
            assertThat(large.get("/charts/qualified?name=k1").body()).contains("\"10000000\"");

            decant.output("run", "--var", "rows=1000010");
            assertThat(figures.call()).containsExactly("100001", "false");
        }
    }

    @Test
    void aMistakeInAFilterFailsOnlyTheChartsThatReadIt(@TempDir Path folder) {
        Decant decant = Decant.in(folder);
        decant.write("decant.yaml", """
                vars: {taken: 1}
                filters:
                  empty: {}
                  day: {type: dates, from: yesterday}
                  taken: {type: text}
                  size: {choices: [s, m], default: l}
                  city: {choices: [Oslo], all: true}
                  price: {type: numbers}
                charts:
                  dated: {sql: SELECT $day_from}
                  forgetful: {sql: SELECT 1 WHERE 'Oslo' = $city}
                  whole: {sql: SELECT $price}
                  misspelt: {sql: SELECT $citty}
                  sound: {sql: SELECT $taken, type: number}
                """);
        assertThat(decant.run("run").succeeded().err())
                .containsSubsequence("line 3", "'choices' or 'sql'", "line 4", "no date", "line 5", "another meaning")
                .containsSubsequence("line 6", "not a choice", "line 11", "$city IS NULL OR", "line 12", "$price_from")
                .contains("did you mean $city?")
                .containsOnlyOnce("no date");
        decant.run("chart", "dated").failed(2, "line 4", "no date");
        assertThat(decant.output("chart", "sound")).isEqualTo("sound\n\n1\n");
    }

    private static String figure(String address) throws Exception {
        JsonNode chart = json("/charts/" + address);
        assertThat(chart.has("error")).as(chart.toString()).isFalse();
        return chart.at("/figures/0/text").asText();
    }

    private static JsonNode json(String path) throws Exception {
        return new ObjectMapper().readTree(served.get(path).body());
    }
}
