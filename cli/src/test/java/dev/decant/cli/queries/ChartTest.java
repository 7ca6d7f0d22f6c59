package dev.decant.cli.queries;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.Browser;
import dev.decant.cli.harness.CommandTest;
import dev.decant.output.TerminalText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartTest extends CommandTest {
    private static final int Y = 1;
    private static final int X_TEXT = 2;
    private static final int Y_TEXT = 3;
    private static final int ROWS = 4;
    private static final String MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!-- %s {a|b}";

    @ParameterizedTest
    @ValueSource(strings = {"chart", "sql"})
    void aValueThatFailsIsShownInTheQueryAsWritten(String command) {
        String query = "SELECT v, v::int AS n FROM (VALUES ('a')) t(v)";
        assertThat(decant.run(command, query).failed(1).err())
                .contains("\n        " + query + "\n                   ^")
                .doesNotContain("LINE", "#1");
    }

    @Test
    void barsKeepTheResultsOrderAndItsExactValues() {
        assertThat(decant.withTerminal(40)
                        .withEnv("NO_COLOR", "1")
                        .output(
                                "chart",
                                "FROM (VALUES ('Oslo', 4.00), ('東京', -2), ('Oslo', 0.01), (NULL, NULL)) t(city, n)"))
                .isEqualTo("""
                        n by city

                        Oslo          │██████████████████ 4.00
                        東京 █████████│ -2.00
                        Oslo          │▏ 0.01
                        NULL          │ NULL

                        Not drawn: 1 with a null, NaN or infinite value.
                        """);
        assertThat(decant.files()).isEmpty();
    }

    @Test
    void theColumnsSuggestTheType() throws IOException {
        assertThat(type("SELECT 'a', 1")).isEqualTo("bar");
        assertThat(type("SELECT DATE '2024-01-01' + range::INT, range FROM range(3)"))
                .isEqualTo("line");
        assertThat(type("SELECT range // 2, range FROM range(4)")).isEqualTo("scatter");
        assertThat(type("FROM range(3)")).isEqualTo("histogram");
    }

    @Test
    void seriesComeFromColumnsOrFromValues() throws IOException {
        assertThat(chart("SELECT 1 AS x, 2 AS a, 3 AS b").findValuesAsText("name"))
                .containsExactly("a", "b");
        assertThat(chart("SELECT 1 AS a, 2 AS b, 3 AS \"C d\"", "--x", "b", "--y", "c_d")
                        .findValuesAsText("name"))
                .containsExactly("C d");
        JsonNode split = chart("FROM (VALUES (2, 'q', 5), (1, NULL, 6), (1, 'q', 7))");
        assertThat(split.findValuesAsText("name")).containsExactly("q", "NULL");
        assertThat(field(split, Y_TEXT)).containsExactly("7", "5", "6");
    }

    @Test
    void valuesAreSpelledExactlyAndTimesLieInUtc() throws IOException {
        JsonNode chart = chart("SELECT TIMESTAMPTZ '1970-01-01 02:00:01+02', 9007199254740993");
        assertThat(field(chart, 0)).containsExactly("1000");
        assertThat(field(chart, X_TEXT)).containsExactly("1970-01-01 00:00:01+00");
        assertThat(field(chart, Y_TEXT)).containsExactly("9007199254740993");
    }

    @Test
    void aHistogramPutsEachValueInTheBinThatNamesIt() throws IOException {
        JsonNode tenths = chart("SELECT range / 10 FROM range(11)", "--bins", "12");
        assertThat(field(tenths, Y)).hasSize(11).containsOnly("1");
        assertThat(field(tenths, X_TEXT)).contains("0.3 to <0.4", "1 to <1.1");
        assertThat(field(chart("FROM range(-5, 6)", "--bins", "3"), X_TEXT))
                .containsExactly("-5 to -1", "0 to 4", "5 to 9");
        JsonNode months = chart("SELECT DATE '2024-01-01' + range::INT FROM range(91)", "--bins", "4");
        assertThat(field(months, X_TEXT)).containsExactly("2024-01", "2024-02", "2024-03");
        assertThat(field(months, Y)).containsExactly("31", "29", "31");
    }

    @Test
    void aHistogramKeepsEveryDigit() throws IOException {
        assertThat(field(chart("SELECT 9007199254740993"), X_TEXT)).containsExactly("9007199254740993");
        assertThat(field(chart("SELECT 9007199254740992 + range FROM range(3)"), X_TEXT))
                .containsExactly("9007199254740992", "9007199254740993", "9007199254740994");
        assertThat(field(chart("FROM (VALUES (0), (1999999999999999999), (2000000000000000000))", "--bins", "3"), Y))
                .containsExactly("1", "1", "1");
        assertThat(field(chart("SELECT (range / 10)::FLOAT FROM range(11)", "--bins", "12"), Y))
                .containsOnly("1");
        JsonNode mixed = chart(
                "FROM (VALUES (1::TINYINT, 0.5, 900.5::DOUBLE), (127, 99.9, NULL)) t(a, b, c)",
                "--type",
                "histogram",
                "--y",
                "a,b,c",
                "--bins",
                "10");
        assertThat(String.join("", field(mixed, Y))).isEqualTo("1100000000" + "2000000000" + "0000000001");
        assertThat(mixed.get("notes").toString()).contains("Not drawn: 1 ");
    }

    @Test
    void valuesTooCloseForDoublesAreDrawnFromAnOrigin() throws IOException {
        JsonNode chart = chart("SELECT 9007199254740992 + range, 12345678901234567890.25 - range FROM range(3)");

        assertThat(chart.get("type").asText()).isEqualTo("line");
        assertThat(field(chart, 0)).containsExactly("2", "3", "4");
        assertThat(field(chart, Y)).containsExactly("10.25", "9.25", "8.25");
        assertThat(chart.get("notes").toString())
                .contains("x axis counts from 9007199254740990.", "y axis counts from 12345678901234567880.");
    }

    @Test
    void aLongLineIsBinnedAndKeepsItsSpikes() throws IOException {
        JsonNode chart =
                chart("SELECT range, CASE range WHEN 31337 THEN 9 WHEN 31338 THEN -9 ELSE 0 END FROM range(50000)");
        assertThat(field(chart, Y)).hasSizeLessThan(5_000).contains("9", "-9");
        assertThat(chart.get("notes").toString()).contains("Binned: of 50,000 points");
    }

    @Test
    void aBinnedScatterCountsEveryRow() throws IOException {
        JsonNode chart = chart("SELECT range % 97, range % 13, (range % 2)::TEXT FROM range(50000)");
        assertThat(field(chart, ROWS).stream().mapToLong(Long::parseLong).sum()).isEqualTo(50_000);
        assertThat(chart.get("notes").toString()).contains("Binned");
    }

    @Test
    void whatCannotBeDrawnIsRefusedWithARemedy() {
        decant.run("chart", "SELECT 'n' || range AS name, 1 FROM range(1001)").failed(2, "1,001 rows", "GROUP BY");
        decant.run("chart", "SELECT 1, 'k' || range AS kind, 1 FROM range(13)").failed(2, "kind", "12 series");
        decant.run("chart", "SELECT 'a', 'b'").failed(2, "no column of numbers");
        decant.run("chart", "SELECT 1, 'b' AS b", "--y", "b").failed(2, "VARCHAR", "cast");
        decant.run("chart", "SELECT 1 AS city, 2", "--x", "cty").failed(2, "did you mean city?");
        decant.run("chart", "SELECT 'a'").failed(2, "GROUP BY");
        decant.run("chart", "SELECT 1", "--out", "a.png").failed(2, ".html");
        decant.run("chart", "FROM absent", "--out", "a.html").failed(2, "absent");
        assertThat(decant.files()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1, 2 WHERE false",
                "SELECT 0, 0",
                "SELECT NULL::INT, NULL::INT",
                "SELECT 1e-300 * range, 1e300 * range FROM range(3)",
                "SELECT x, x FROM (VALUES (-1.7e308), (1.7e308), ('NaN'::DOUBLE), ('inf'::DOUBLE)) t(x)",
                "SELECT x::DATE, 1 FROM (VALUES ('0001-01-01'), ('9999-12-31'), ('infinity')) t(x)",
                "SELECT TIMESTAMP_NS '2024-01-01 10:00:00.123456789', -1",
                "SELECT 9007199254740992 + range, 1 FROM range(4)",
                "SELECT range::BIGNUM, range::UHUGEINT FROM range(4)",
                "SELECT range, if(range % 3 = 0, NULL, range) FROM range(50)"
            })
    void everyTypeDrawsAwkwardResultsWithinTheTerminal(String query) {
        for (String type : List.of("bar", "line", "scatter", "histogram")) {
            Decant.Result result = decant.withTerminal(60)
                    .withEnv("NO_COLOR", "1")
                    .run("chart", query, "--type", type, "--title", "t");
            assertThat(result.succeeded().lines())
                    .as(type)
                    .hasSizeGreaterThan(2)
                    .allMatch(line -> TerminalText.width(line) <= 60);
        }
    }

    @Test
    void onlyATerminalGetsColoursAndValuesCannotSteerIt() {
        String query = "SELECT chr(27) || '[2J' AS \"\033[1J\", 1 AS a, 2 AS \"\033[3J\"";
        assertThat(decant.withTerminal(80).output("chart", query))
                .contains("\033[38;5;")
                .doesNotContainPattern("\033\\[\\dJ");
        assertThat(decant.output("chart", query, "--type", "line"))
                .contains("\\u001b[2J")
                .doesNotContain("\033");
    }

    @Test
    void markupStaysTextInABrowser() throws IOException, InterruptedException {
        String name = MARKUP.replace("\"", "\"\"");
        JsonNode chart = chart("SELECT $v, 1 AS \"" + name + "\", 2 AS b", "--var", "v=" + MARKUP, "--title", MARKUP);
        assertThat(chart.get("categories").get(0).asText()).isEqualTo(MARKUP);
        assertThat(chart.findValuesAsText("name")).containsExactly(MARKUP, "b");

        Document page = Browser.open(folder.resolve("chart.html"));
        assertThat(page.title()).isEqualTo(MARKUP);
        assertThat(page.select("#chart canvas")).hasSize(1);
        assertThat(page.select("img, [src], [href]")).isEmpty();
    }

    @Test
    void theProjectDeclaresChartsAndFlagsWinOverTheirKeys() throws IOException {
        decant.write("decant.yaml", """
                vars: {top: 3}
                charts:
                  best_cities: {sql: "SELECT range AS n, n * 2 AS twice, n * 3 AS thrice FROM range($top::INT)", type: bar, x: n, y: twice}
                """);
        JsonNode declared = chart("best_cities");
        assertThat(declared.get("title").asText()).isEqualTo("best cities");
        assertThat(field(declared, Y)).containsExactly("0", "2", "4");
        JsonNode changed = chart("best_cities", "--y", "thrice", "--var", "top=2");
        assertThat(changed.get("type").asText()).isEqualTo("bar");
        assertThat(field(changed, Y)).containsExactly("0", "3");
        decant.run("chart", "best_citis").failed(2, "did you mean best_cities?");
    }

    @Test
    void aMistakeFailsOnlyItsChart() {
        decant.write("t.csv", "n\n1\n");
        decant.write("decant.yaml", """
                charts:
                  a: {sql: FROM t, typ: bar}
                  b: {sql: FROM t, type: pie}
                  c: {x: city}
                  d: {sql: SELECT $town}
                  e: {sql: FROM t, type: number}
                tables:
                  t: {from: t.csv}
                """);
        assertThat(decant.run("run").succeeded().err())
                .containsSubsequence(
                        "warning: decant.yaml, line 2",
                        "did you mean 'type'?",
                        "line 3",
                        "pie",
                        "line 4",
                        "no 'sql'",
                        "line 5",
                        "$town");
        assertThat(decant.output("chart", "e")).isEqualTo("e\n\n1\n");
        decant.run("chart", "d").failed(2, "line 5", "$town has no value");
    }

    private String type(String query) throws IOException {
        return chart(query).get("type").asText();
    }

    private JsonNode chart(String... arguments) throws IOException {
        decant.output(Stream.concat(Stream.of("chart", "--out", "chart.html"), Stream.of(arguments))
                .toArray(String[]::new));
        Document page = Jsoup.parse(folder.resolve("chart.html"));
        return new ObjectMapper().readTree(page.expectFirst("#data").data());
    }

    private static List<String> field(JsonNode chart, int position) {
        List<String> values = new ArrayList<>();
        chart.findValues("points")
                .forEach(points ->
                        points.forEach(point -> values.add(point.get(position).asText())));
        return values;
    }
}
