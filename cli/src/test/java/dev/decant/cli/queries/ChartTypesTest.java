package dev.decant.cli.queries;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Numbers, tables, maps, stacks, and the page of all charts. */
class ChartTypesTest {
    @TempDir
    Path folder;

    private Decant decant;

    @BeforeEach
    void start() {
        decant = Decant.in(folder);
    }

    @Test
    void aNumberShowsItsOneRowExactly() {
        assertThat(decant.output("chart", "SELECT 9007199254740993 AS id, NULL AS none", "--type", "number"))
                .isEqualTo("id, none\n\nid: 9007199254740993\nnone: NULL\n");
        assertThat(decant.output("chart", "FROM range(0)", "--type", "number")).contains("no rows");
        decant.run("chart", "FROM range(2)", "--type", "number").failed(2, "one row", "--type table");
    }

    @Test
    void aTableKeepsItsOrderAndRanksEachColumnByItsType() throws IOException {
        JsonNode table = page(
                "FROM (VALUES (10, INTERVAL 2 DAY), (9, INTERVAL 10 DAY), (NULL, INTERVAL 3 HOUR)) t(rowid, span)",
                "--type",
                "table");
        assertThat(table.get("rows")).hasToString("[[\"10\",\"2 days\"],[\"9\",\"10 days\"],[null,\"03:00:00\"]]");
        assertThat(table.get("ranks")).hasToString("[[2,2],[1,3],[3,1]]");
    }

    @Test
    void aFileSaysWhenItHoldsOnlyPartOfATable() throws IOException {
        JsonNode table = page("FROM range(10001)", "--type", "table");
        assertThat(table.get("rows")).hasSize(10_000);
        assertThat(table.get("notes").toString()).contains("first 10,000 of 10,001 rows");
    }

    @Test
    void aMapFindsItsColumnsAndCountsWhatHasNoPlace() throws IOException {
        JsonNode map = page(
                "FROM (VALUES (10.75, 59.9, 'Oslo'), (NULL, 1, 'a'), (1, 91, 'b')) t(shop_lng, \"Latitude\", name)",
                "--type",
                "map");
        assertThat(map.findValue("points")).hasToString("[[59.9,10.75,\"Oslo\",\"59.9\",\"10.75\"]]");
        assertThat(map.get("notes").toString()).contains("Not drawn: 2 ");
        assertThat(decant.output("chart", "SELECT 1 AS a, 2 AS b", "--latitude", "a", "--longitude", "b"))
                .contains("●", "longitude");
    }

    /** The first rows lie close together, so the grid that they suggest is far too fine for the rest. */
    @Test
    void aDensityCountsEachPointInTheCellThatHoldsIt() throws IOException {
        Random random = new Random(7);
        double[][] points = new double[40_000][];
        StringBuilder csv = new StringBuilder("lat,lon\n91,0\n");
        for (int index = 0; index < points.length; index++) {
            double spread = index < 6_000 ? 0.01 : 80;
            points[index] = new double[] {random.nextDouble(-spread, spread), random.nextDouble(-spread, spread)};
            csv.append(points[index][0]).append(',').append(points[index][1]).append('\n');
        }
        decant.write("points.csv", csv.toString());

        JsonNode map = page("FROM input", "points.csv", "--types", "lat=double,lon=double", "--type", "map");

        Map<String, Integer> expected = new HashMap<>();
        for (double[] point : points) {
            long row = (long) Math.floor(point[0] / map.get("cellHeight").asDouble());
            long column = (long) Math.floor(point[1] / map.get("cellWidth").asDouble());
            expected.merge(row + " " + column, 1, Integer::sum);
        }
        Map<String, Integer> drawn = new HashMap<>();
        map.get("cells")
                .forEach(cell ->
                        drawn.put(cell.get(0) + " " + cell.get(1), cell.get(2).asInt()));
        assertThat(drawn).hasSizeBetween(1_000, 20_000).isEqualTo(expected);
        assertThat(map.get("notes").toString()).contains("40,000 points", "Not drawn: 1 ");
    }

    @Test
    void binnedAreasKeepTheSamePlacesSoThatTheirStackIsTrue() throws IOException {
        JsonNode chart = page(
                "SELECT range, if(range = 777, 99, range % 7) AS a, range % 11 AS b FROM range(15000)", "--stacked");
        assertThat(chart.get("type").asText()).isEqualTo("area");
        JsonNode first = chart.at("/series/0/points");
        JsonNode second = chart.at("/series/1/points");
        assertThat(first).hasSizeLessThan(5_000).hasSameSizeAs(second);
        for (int index = 0; index < first.size(); index++) {
            assertThat(first.get(index).get(0)).isEqualTo(second.get(index).get(0));
        }
        assertThat(first.toString()).contains("[777,99,");
    }

    @Test
    void whatCannotBeDrawnIsRefusedWithARemedy() {
        decant.run("chart", "SELECT 1, 2 FROM range(2)", "--stacked").failed(2, "twice", "GROUP BY");
        decant.run("chart", "SELECT 1, 2", "--type", "line", "--stacked").failed(2, "--type area");
        decant.run("chart", "SELECT 1 AS a, 2 AS b", "--type", "map").failed(2, "--latitude", "a, b");
        decant.run("chart", "SELECT 1 AS from_lat, 1 AS to_lat, 2 AS lon", "--type", "map")
                .failed(2, "more than one column");
        decant.run("chart", "SELECT '1' AS lat, 2 AS lon", "--type", "map").failed(2, "VARCHAR", "cast");
        decant.run("chart", "SELECT 1 AS lat, 2 AS lon", "--tiles", "https://a b/{z}/{x}/{y}")
                .failed(2, "tile server");
        decant.run("chart", "--all", "--type", "bar").failed(2, "--all");
        decant.run("chart").failed(2, "QUERY");
    }

    @Test
    void allChartsMakeOnePageUnderTheFiltersThatAreGiven() throws IOException {
        decant.output("init", "boba");
        decant.output("run");

        JsonNode page = page("--all", "--var", "city=Oakland", "--var", "rating_from=3.5");

        assertThat(page.get("captions").toString()).contains("City: Oakland", "Rating: from 3.5");
        assertThat(page.findValuesAsText("type")).contains("number", "map", "table", "bar");
        assertThat(page.at("/charts/0/figures/0/text").asText())
                .isEqualTo(decant.rows("SELECT count(*) FROM shops WHERE city = 'Oakland' AND rating >= 3.5")
                        .get(0));
        assertThat(Files.readString(folder.resolve("page.html"))).doesNotContain("Sample Café 13");
    }

    @Test
    void aChartThatFailsLeavesTheOthersOnThePageAndItsSqlOffIt() throws IOException {
        decant.write("decant.yaml", """
                charts:
                  broken: {sql: SELECT private_column}
                  sound: {sql: SELECT 7, type: number}
                """);

        decant.run("chart", "--all", "--out", "page.html").failed(2, "line 2", "private_column");

        assertThat(data().at("/charts/0/error").asText()).contains("could not be drawn");
        assertThat(data().at("/charts/1/figures/0/text").asText()).isEqualTo("7");
        assertThat(data().toString()).doesNotContain("private_column");
    }

    @Test
    void noSecretGoesIntoAPage() throws IOException {
        decant.write("decant.yaml", """
                charts:
                  places: {sql: "SELECT 1 AS lat, 2 AS lon", tiles: "https://example.org/{z}/{x}/{y}?key=${env.KEY}"}
                """);
        Decant keyed = decant.withEnv("KEY", "s3cret-key");

        keyed.run("chart", "places", "--out", "page.html").failed(2, "could read the secret", "${env.KEY}");
        keyed.run("chart", "--all", "--out", "page.html").failed(2, "line 2", "could read the secret");

        assertThat(Files.readString(folder.resolve("page.html"))).doesNotContain("s3cret-key");
    }

    private JsonNode page(String... arguments) throws IOException {
        decant.output(Stream.concat(Stream.of("chart", "--out", "page.html"), Stream.of(arguments))
                .toArray(String[]::new));
        return data();
    }

    private JsonNode data() throws IOException {
        return new ObjectMapper()
                .readTree(Jsoup.parse(folder.resolve("page.html"))
                        .expectFirst("#data")
                        .data());
    }
}
