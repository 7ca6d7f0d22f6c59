package dev.decant.cli.projects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code decant run} runs, and in which order. */
class RunTest {
    private static final String SHOP = """
            tables:
              report: {sql: 'WITH orders AS (FROM shop.totals) SELECT sum(total) AS total FROM orders'}
              shop.totals: {sql: 'SELECT customer, sum(amount) AS total FROM orders GROUP BY 1'}
              orders:
                from: orders-*.csv
                checks: {references: {customer: customers.id}}
              customers: {from: customers.csv}
              unrelated: {from: customers.csv}
            """;

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
        decant.write("customers.csv", "id\n1\n2\n");
        decant.write("orders-1.csv", "customer,amount\n1,10\n2,5\n");
        decant.write("decant.yaml", SHOP);
    }

    @Test
    void runsEachTableAfterThoseThatItsSqlAndChecksRead() {
        Decant.Result first = decant.run("run").succeeded();
        assertThat(first.out() + first.err()).isEmpty();
        assertThat(decant.rows("FROM report")).containsExactly("15");

        decant.write("orders-2.csv", "customer,amount\n1,100\n");
        decant.run("run").succeeded();

        assertThat(decant.rows("FROM report")).containsExactly("115");
        assertThat(results("unrelated")).containsExactly("loaded");
    }

    @Test
    void tablesOfServersLoadSideBySideAndAreReportedInOrder() {
        CountDownLatch asked = new CountDownLatch(3);
        try (TestWebServer web = TestWebServer.start()) {
            web.otherwise(request -> {
                asked.countDown();
                return TestWebServer.Reply.of(asked.await(1, TimeUnit.MINUTES) ? 200 : 404, "n,N\n1,2\n");
            });
            decant.write("decant.yaml", """
                    vars: {site: '%s'}
                    tables:
                      a: {from: '${site}/a.csv'}
                      both: {sql: FROM a UNION ALL FROM b}
                      b: {from: '${site}/b.csv'}
                      c: {from: '${site}/c.csv'}
                    """.formatted(web.url("")));

            assertThat(decant.withTerminal(100).run("run").succeeded().err())
                    .containsSubsequence(
                            "warning", "a: loaded", "warning", "b: loaded", "both: ", "warning", "c: loaded");
        }
    }

    @Test
    void aSecondRunChangesNothing() {
        decant.run("run").succeeded();
        String before = decant.output("status");

        assertThat(decant.withTerminal(100).run("run").succeeded().err()).contains("up to date");

        assertThat(decant.output("status")).isEqualTo(before);
    }

    @Test
    void aFailedTableStopsOnlyWhatDependsOnIt() {
        decant.write("orders-2.csv", "customer,amount\n99,1\n");

        decant.run("run").failed(1, "99", "orders failed", "shop.totals, report");

        assertThat(decant.output("status"))
                .contains("customers,2", "unrelated,2", "orders,0")
                .doesNotContain("report");
    }

    @Test
    void namesACycle() {
        decant.write("decant.yaml", "tables:\n  a: {sql: FROM b}\n  b: {sql: FROM c}\n  c: {sql: FROM a}\n");

        decant.run("run").failed(2, "line 2", "a -> b -> c -> a");
    }

    @Test
    void aModelCannotReadItself() {
        decant.write("decant.yaml", "tables: {a: {sql: FROM a}}");

        decant.run("run").failed(2, "a -> a");
    }

    @Test
    void aModelOverRejectsWaitsForTheirTable() {
        decant.write("ragged.csv", "a,b\n1,2\n3,4\n5,6,7\n8,9\n");
        decant.write(
                "decant.yaml",
                "tables: {m: {sql: SELECT line FROM t__rejects}, t: {from: ragged.csv, max-rejects: 1}}");

        decant.run("run").succeeded();

        assertThat(decant.rows("FROM m")).containsExactly("4");
    }

    @Test
    void namedTablesBringWhatTheyReadAndNothingElse() {
        decant.run("run", "orders").succeeded();

        assertThat(decant.output("status")).contains("orders", "customers").doesNotContain("unrelated", "report");
        decant.run("run", "ordres").failed(2, "did you mean orders?");
    }

    @Test
    void rebuildAppliesOnlyToTheNamedTables() {
        decant.run("run").succeeded();

        decant.run("run", "orders", "--rebuild").succeeded();

        assertThat(results("orders")).containsExactly("loaded", "rebuilt");
        assertThat(results("customers")).containsExactly("loaded");
    }

    @Test
    void aDryRunSaysWhatWouldHappenAndLeavesNoTrace() {
        List<String> files = decant.files();
        assertThat(decant.output("run", "--dry-run")).containsSubsequence("customers.csv", "orders-1.csv", "report");
        assertThat(decant.files()).isEqualTo(files);

        decant.run("run").succeeded();
        decant.write("orders-2.csv", "customer,amount\n1,100\n");

        assertThat(decant.run("run", "--dry-run").succeeded().lines())
                .anyMatch(line -> line.startsWith("orders,") && line.contains("orders-2.csv"))
                .anyMatch(line -> line.startsWith("report,") && line.contains("shop.totals"))
                .anyMatch(line -> line.startsWith("unrelated,") && line.contains("up to date"));
        assertThat(decant.rows("FROM report")).containsExactly("15");
    }

    @Test
    void fetchesTheNightsThatWereMissed() {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        // Today's file is there too, in case midnight passes during the test.
        for (int daysAgo = 0; daysAgo <= 6; daysAgo++) {
            decant.write("input-" + today.minusDays(daysAgo) + ".csv", "days_ago\n" + daysAgo + "\n");
        }
        decant.write("decant.yaml", "tables: {daily: {from: 'input-${date-1d}.csv'}}");
        decant.run("run", "--date", today.minusDays(3).toString()).succeeded();

        decant.run("run").succeeded();
        decant.run("run").succeeded();

        assertThat(decant.rows("FROM daily WHERE days_ago > 0 ORDER BY 1")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void backfillsARangeAndLoadsAMonthlyFileOnce() {
        decant.write("202401.csv", "month\n1\n");
        decant.write("202402.csv", "month\n2\n");
        decant.write("decant.yaml", "tables: {monthly: {from: '${date:%Y%m}.csv'}}");

        decant.run("run", "--date", "2024-01-20..2024-02-03").succeeded();
        decant.run("run", "--date", "2024-02-04").succeeded();

        assertThat(decant.rows("FROM monthly ORDER BY 1")).containsExactly("1", "2");
    }

    @Test
    void templatesWorkOnTheLoadCommandToo() {
        decant.write("in/2024-03-01-01.csv", "n\n1\n");
        decant.write("in/2024-03-01-02.csv", "n\n2\n");

        decant.run(
                        "load",
                        "t",
                        "${box}/${date-1d}-${part}.csv",
                        "--each",
                        "part=01..02",
                        "--var",
                        "box=in",
                        "--date",
                        "2024-03-02")
                .succeeded();

        assertThat(decant.rows("FROM t ORDER BY 1")).containsExactly("1", "2");
    }

    private List<String> results(String table) {
        String status = decant.output("status", table, "-o", "json");
        return decant.withStdin(status)
                .run("jq", "-r", ".runs[].result")
                .succeeded()
                .lines();
    }
}
