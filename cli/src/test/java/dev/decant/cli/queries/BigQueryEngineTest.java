package dev.decant.cli.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.google.FakeGoogle.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --engine bigquery://}. */
class BigQueryEngineTest {
    private static final String DATASET = "bigquery://p/d";

    @AutoClose
    FakeBigQuery bigQuery;

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder, @TempDir Path loads) {
        bigQuery = new FakeBigQuery(loads, uri -> null);
        decant = bigQuery.serving(Decant.in(folder));
    }

    private void load(String name, String csv) {
        decant.write(name, csv);
        decant.output("load", "shops", name, "--to", DATASET + "?location=EU");
        bigQuery.requests().clear();
    }

    /** The caps of the jobs that were no dry runs. */
    private List<String> billedJobs() {
        return bigQuery.requests().stream()
                .map(request -> request.body().path("configuration"))
                .filter(job -> job.has("query") && !job.path("dryRun").asBoolean())
                .map(job -> job.at("/query/maximumBytesBilled").asText())
                .toList();
    }

    @Test
    void followsEveryPageInOrderThroughFaults() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        bigQuery.inject(request -> seen.add(request.path() + request.query()) ? Fault.UNAVAILABLE : Fault.NONE);
        String query = "SELECT n FROM UNNEST(GENERATE_ARRAY(1, 100)) n ORDER BY n DESC";
        assertThat(decant.output("sql", query, "--engine", "bigquery://p")
                        .lines()
                        .skip(1)
                        .map(Integer::valueOf))
                .isEqualTo(IntStream.range(0, 100).mapToObj(n -> 100 - n).toList());
        assertThat(decant.files()).isEmpty();
    }

    @Test
    void keepsTheTypesOfNestedAndEmptyResults() {
        String query = "SELECT [STRUCT(1 AS a, [TIMESTAMP '2020-01-01'] AS b, CAST('é' AS BYTES) AS c)] AS s,"
                + " 'it\\'s; $x' AS t, IF(FALSE, STRUCT(1 AS a), NULL) AS nothing";
        assertThat(decant.output("sql", query, "--engine", DATASET, "-o", "jsonl"))
                .isEqualTo(decant.output("sql", query, "--dialect", "bigquery", "-o", "jsonl"));
        assertThat(decant.output("sql", "SELECT 1 AS a LIMIT 0", "--engine", DATASET))
                .isEqualTo("a\n");
    }

    @Test
    void estimatesFirstAndCapsTheBill() {
        load("a.csv", "city,n\nOslo,1\nRome,2\n");
        String query = "SELECT n FROM shops WHERE city = $city OR city = @city";
        Decant.Result result =
                decant.withTerminal(80).run("sql", query, "--engine", DATASET, "--var", "city=Rome", "-o", "csv");
        assertThat(result.succeeded().out()).isEqualTo("n\n2\n");
        assertThat(result.err()).contains("BigQuery will read 32 bytes");
        decant.run("sql", "SELECT * FROM shops", "--engine", DATASET + "?max-bytes=31")
                .failed(2, "would read 32 bytes, which is over the cap of 31 bytes", "max-bytes=");
        assertThat(billedJobs()).containsExactly(Long.toString(10L << 30));
    }

    @Test
    void refusesWhatIsNoQueryBeforeItCostsAnything() {
        load("a.csv", "n\n1\n");
        decant.run("sql", "DELETE FROM shops WHERE TRUE", "--engine", DATASET).failed(2, "DELETE is not a query");
        decant.run("sql", "SELECT * FROM shop", "--engine", DATASET).failed(2, "Not found: Table p:d.shop");
        decant.run("sql", "SELECT @x", "--engine", DATASET).failed(2, "@x has no value");
        decant.run("sql", "SELECT * FROM input", "a.csv", "--engine", DATASET).failed(2, "BigQuery cannot read input");
        decant.run("sql", "SELECT 1", "--engine", DATASET, "--dialect", "duckdb")
                .failed(2, "does not run --dialect");
        assertThat(billedJobs()).isEmpty();
        decant.run("sql", "SELECT n / 0 FROM shops", "--engine", DATASET).failed(1, "division by zero");
    }

    @Test
    void aModelRunsAfterItsTablesAndOnlyWhenTheyHaveChanged() {
        decant.write("decant.yaml", """
                tables:
                  total: {engine: "bigquery://p/d", sql: "SELECT SUM(n) AS n FROM `p.d.shops`"}
                  shops: {from: in, to: "bigquery://p/d"}
                charts:
                  sizes: {engine: "bigquery://p/d", sql: "SELECT city, n FROM shops", type: bar}
                """);
        decant.write("in/a.csv", "city,n\nOslo,1\n");
        decant.output("run", "--dry-run");
        assertThat(bigQuery.requests()).allMatch(request -> request.verb().equals("GET"));
        decant.output("run");
        bigQuery.requests().clear();
        decant.output("run");
        assertThat(billedJobs()).isEmpty();
        decant.write("in/b.csv", "city,n\nRome,2\n");
        decant.output("run", "total");
        assertThat(decant.rows("FROM total")).containsExactly("3");
        assertThat(decant.output("chart", "sizes")).contains("Oslo", "Rome");
    }

    @Test
    void aModelFollowsTheClock() {
        String[] model = {"--engine", DATASET, "--sql", "SELECT CURRENT_TIMESTAMP() AS moment"};
        decant.load("m", model).succeeded();
        bigQuery.requests().clear();
        decant.load("m", model).succeeded();
        assertThat(billedJobs()).hasSize(1);
    }
}
