package dev.decant.cli.destinations;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.google.FakeBigQuery.Mishap;
import dev.decant.cli.google.FakeGoogle.Fault;
import dev.decant.cli.google.FakeStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** BigQuery's row access policies, expirations and quotas. */
class BigQueryLimitsTest {
    private static final String DATASET = "bigquery://p/d";
    private static final String EXTERNAL = DATASET + "?staging=gs://lake/tmp&external=true";

    @TempDir
    Path folder;

    @AutoClose
    final FakeStorage storage = new FakeStorage();

    @AutoClose
    FakeBigQuery bigQuery;

    private Decant decant;
    private String to = DATASET;

    @BeforeEach
    void start(@TempDir Path loads) {
        bigQuery = new FakeBigQuery(loads, storage.objects::get);
        decant = storage.serving(bigQuery.serving(Decant.in(folder)));
    }

    @ParameterizedTest
    @CsvSource({"TRUE, true", "TRUE, false", "n = 1, false", "FALSE, false"})
    void aTableIsNotMadeAnewWithoutItsRowAccessPolicies(String filter, boolean mayList) {
        load("a.csv", "n\n1\n2\n").succeeded();
        bigQuery.addRowPolicy("d.t", filter);
        bigQuery.mayListRowPolicies = mayList;

        load("b.csv", "n\n2.5\n").failed(2, "row access policies");
        load("b.csv", "n\n2.5\n", "--rebuild").failed(2, "row access policies");

        assertThat(bigQuery.hasRowPolicy("d.t")).isTrue();
        assertThat(bigQuery.table("d.t").get("numRows").asInt()).isEqualTo(2);
    }

    @Test
    void aTableIsNotMadeAnewWithoutItsPolicyTags() {
        load("a.csv", "n\n1\n").succeeded();
        bigQuery.addPolicyTag("d.t");

        load("b.csv", "n,more\n2,x\n").succeeded();
        load("c.csv", "n,more\n2.5,y\n").failed(2, "policy tags");

        assertThat(bigQuery.table("d.t").at("/schema/fields/0/policyTags/names"))
                .hasSize(1);
    }

    @Test
    void rowsAreAddedBehindAPolicyThatShowsAllOfThem() {
        load("a.csv", "n\n1\n").succeeded();
        bigQuery.addRowPolicy("d.t", "TRUE");

        load("b.csv", "n,more\n2,x\n").succeeded();

        assertThat(rows("SELECT n FROM t ORDER BY n")).containsExactly("1", "2");
        assertThat(bigQuery.hasRowPolicy("d.t")).isTrue();
    }

    @Test
    void aCopyThatLacksRowsIsNotPublished() {
        load("a.csv", "n\n1\n2\n").succeeded();
        before("INSERT INTO `p.d._decant_next", () -> bigQuery.addRowPolicy("d.t", "n = 1"));

        load("b.csv", "n\n2.5\n").failed(2, "has 2 rows, and should have 3");

        assertThat(bigQuery.table("d.t").get("numRows").asInt()).isEqualTo(2);
        assertThat(bigQuery.tableNames()).hasSize(2);
    }

    @Test
    void aDatasetsDefaultExpirationsRemoveNothingThatWasLoaded() {
        bigQuery.createExpiringDataset("d", 30);
        String[] options = {"--partition", "day(day)", "--max-rejects", "1"};
        String first = "day,n\n2001-02-03,1\n2001-02-04,2\nbad\n";
        assertThat(load("a.csv", first, options).succeeded().err()).contains("default expiration");
        load("b.csv", "day,n\n1999-01-01,2.5\n", options).succeeded();
        decant.output("load", "plain", "b.csv", "--to", DATASET);
        decant.output("load", "outside", "b.csv", "--to", EXTERNAL);

        bigQuery.lookAhead(3650);

        assertThat(load("a.csv", first, options).succeeded().err()).isEmpty();
        assertThat(rows("SELECT n FROM t ORDER BY n")).containsExactly("1.0", "2.0", "2.5");
        assertThat(bigQuery.tableNames()).hasSize(7);
    }

    @Test
    void aRecordThatWasMadeToExpireIsKeptByTheNextRun() throws IOException {
        load("a.csv", "n\n1\n").succeeded();
        bigQuery.patchTable(
                "d._decant_loads_t", "{\"expirationTime\": \"" + (System.currentTimeMillis() + 3_600_000) + "\"}");

        load("a.csv", "n\n1\n").succeeded();
        bigQuery.lookAhead(1);

        assertThat(bigQuery.tableNames()).contains("d._decant_loads_t");
    }

    @Test
    void aTablesOwnExpirationStaysAndRowsThatItWouldRemoveAtOnceAreRefused() throws IOException {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        String[] options = {"--partition", "day(day)"};
        load("a.csv", "day,n\n" + today + ",1\n", options).succeeded();
        bigQuery.patchTable("d.t", "{\"timePartitioning\": {\"expirationMs\": \"604800000\"}}");

        load("b.csv", "day,n\n" + today.minusDays(9) + ",2\n", options)
                .failed(2, today.minusDays(9).toString(), "7 days", "partition_expiration_days");
        load("b.csv", "day,n\n" + today.minusDays(5) + ",2.5\n1900-01-01,3\n,4\n", options)
                .succeeded();

        assertThat(rows("SELECT COUNT(*) FROM t")).containsExactly("4");
        assertThat(bigQuery.table("d.t").at("/timePartitioning/expirationMs").asLong())
                .isEqualTo(604_800_000);
    }

    @Test
    void aRunMayChangeMorePartitionsThanOneJob() throws IOException {
        String[] options = {"--partition", "hour(seen)", "--mode", "sync"};
        String summary = "SELECT COUNT(*), COUNT(DISTINCT id), MIN(n), MAX(input) FROM t";
        load("in/a.csv", hours(4500, "1"), options).succeeded();
        load("in/a.csv", hours(4600, "2"), options).succeeded();
        assertThat(rows(summary)).containsExactly("4601,4601,2,in/a.csv");

        Files.move(folder.resolve("in/a.csv"), folder.resolve("in/b.csv"));
        run("in", options).succeeded();
        load("in/c.csv", "id,seen,n\n-2,2020-01-01 00:00:00,0.5\n", options).succeeded();
        assertThat(rows(summary + " WHERE id > -2")).containsExactly("4601,4601,2.0,in/b.csv");
    }

    @Test
    void soMayAMergeAndAReplacement() {
        String[] merge = {"--partition", "hour(seen)", "--mode", "merge", "--key", "id"};
        load("a.csv", hours(4500, "1"), merge).succeeded();
        load("b.csv", hours(4600, "2"), merge).succeeded();
        assertThat(rows("SELECT COUNT(*), MIN(n) FROM t")).containsExactly("4601,2");

        load("c.csv", hours(1, "3"), "--partition", "hour(seen)", "--mode", "replace")
                .succeeded();
        assertThat(rows("SELECT COUNT(*), MIN(n) FROM t")).containsExactly("2,3");
    }

    @Test
    void morePartitionsThanATableMayHaveAreRefused() {
        bigQuery.failJobs(job -> job.toString().contains("INSERT INTO")
                ? new Mishap("resourcesExceeded", "Table will have more than the limit of 10000 partitions", false)
                : null);

        load("a.csv", hours(1, "1"), "--partition", "hour(seen)").failed(2, "10,000", "longer period");

        assertThat(bigQuery.tableNames()).isEmpty();
    }

    @Test
    void noQueryGrowsWithTheNumberOfInputs() throws IOException {
        bigQuery.limitQueriesTo(3000);
        String[] options = {"--mode", "sync", "--max-rejects", "100"};
        for (int round = 0; round < 2; round++) {
            for (int file = 0; file < 40; file++) {
                decant.write(
                        "in/" + "x".repeat(100) + file + ".csv", "n,round\n" + file + "," + round + "\n0,0\nbad\n");
            }
            run("in", options).succeeded();
        }
        Files.move(folder.resolve("in"), folder.resolve("moved"));
        run("moved", options).succeeded();

        assertThat(rows("SELECT COUNT(*), COUNTIF(round = 1), COUNTIF(input LIKE 'moved/%') FROM t"))
                .containsExactly("80,40,80");
        assertThat(rows("SELECT COUNT(*), COUNTIF(input LIKE 'moved/%') FROM t__rejects"))
                .containsExactly("40,40");
    }

    @Test
    void norWithTheFilesOfAnExternalTable() {
        bigQuery.limitQueriesTo(2000);
        to = DATASET + "?external=true&staging=gs://lake/" + "x".repeat(700);
        for (int file = 0; file < 3; file++) {
            load(file + ".csv", "n\n" + file + "\n").succeeded();
        }

        assertThat(rows("SELECT n FROM t ORDER BY n")).containsExactly("0", "1", "2");
    }

    @Test
    void anExternalTableIsDefinedOnceByWhicheverRunGetsThere() {
        to = EXTERNAL;
        load("a.csv", "n\n1\n").succeeded();
        AtomicBoolean first = new AtomicBoolean(true);
        bigQuery.inject(request -> {
            if (request.path().endsWith("/tables/t") && request.verb().equals("PATCH") && first.getAndSet(false)) {
                load("c.csv", "n\n3\n").succeeded();
            }
            return Fault.NONE;
        });
        load("b.csv", "n\n2\n").succeeded();
        assertThat(rows("SELECT n FROM t ORDER BY n")).containsExactly("1", "2", "3");

        // A change of type drops the table, and this run stops before it has made the new one.
        bigQuery.inject(request ->
                request.body().at("/tableReference/tableId").asText().equals("t") ? Fault.DENIED : Fault.NONE);
        load("d.csv", "n\nx\n", "--mode", "replace").failed(4);
        bigQuery.inject(request -> Fault.NONE);
        load("d.csv", "n\nx\n", "--mode", "replace").succeeded();
        assertThat(rows("SELECT n FROM t")).containsExactly("x");
    }

    /** A row for each of so many hours, and one without a time. */
    private static String hours(int count, String value) {
        LocalDateTime start = LocalDateTime.of(2024, 1, 1, 0, 30);
        return IntStream.range(0, count)
                .mapToObj(hour -> hour + "," + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(start.plusHours(hour)) + ","
                        + value + "\n")
                .collect(joining("", "id,seen,n\n-1,," + value + "\n", ""));
    }

    private void before(String sql, Runnable action) {
        bigQuery.inject(request -> {
            if (request.body().at("/configuration/query/query").asText().contains(sql)) {
                action.run();
            }
            return Fault.NONE;
        });
    }

    private Decant.Result load(String name, String csv, String... options) {
        decant.write(name, csv);
        return run(name, options);
    }

    private Decant.Result run(String input, String... options) {
        return decant.load(
                "t",
                Stream.concat(Stream.of(input, "--to", to), Stream.of(options)).toArray(String[]::new));
    }

    private List<String> rows(String query) {
        return decant.output("sql", query, "--engine", DATASET).lines().skip(1).toList();
    }
}
