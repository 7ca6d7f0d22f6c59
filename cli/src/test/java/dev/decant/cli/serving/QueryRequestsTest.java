package dev.decant.cli.serving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestClock;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.Waits;
import dev.decant.serve.ServerOptions;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the Query page's queries may read and take. */
class QueryRequestsTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SECRET = "not-for-the-page";
    private static final String RUNAWAY = "SELECT sum(hash(range)) FROM range(10000000000000)";
    private static final TestClock CLOCK = new TestClock("2025-01-01T00:00:00Z");

    @TempDir
    static Path root;

    @AutoClose
    private static Served served;

    private static Path folder;
    private static Decant decant;

    @BeforeAll
    static void serve() throws Exception {
        folder = root.resolve("año [1]");
        decant = Decant.in(folder).withEnv("KEY", SECRET);
        decant.write("a.csv", "n,query\n1,one\n2,\n");
        decant.write("private.csv", "text\n" + SECRET + "\n");
        decant.write("../beside.csv", "text\n" + SECRET + "\n");
        decant.output("sql", "FROM input", "private.csv", "--out", "../beside.parquet");
        decant.write("decant.yaml", "vars: {city: " + SECRET + "}\ntables: {t: {from: a.csv}}");
        decant.output("run");
        served = new Served(decant, new ServerOptions(), CLOCK);
    }

    @Test
    void valuesComeExactlyAsText() throws Exception {
        assertThat(rows("SELECT 9007199254740993, 0.1::DOUBLE, 1.50, [1, NULL], NULL, '', 1 AS n, 2 AS n; -- end"))
                .isEqualTo("[[\"9007199254740993\",\"0.1\",\"1.50\",\"[1,null]\",null,\"\",\"1\",\"2\"]]");
        assertThat(rows("SELECT query FROM t ORDER BY n")).isEqualTo("[[\"one\"],[null]]");
        assertThat(rows("PIVOT t ON n USING count(*) GROUP BY query ORDER BY 1"))
                .contains("[\"one\",\"1\",\"0\"]");
        assertThat(rows("SHOW TABLES")).isEqualTo("[[\"t\"]]");
        assertThat(rows("SUMMARIZE t")).contains("BIGINT");
        assertThat(ask("EXPLAIN FROM t", "rows").body()).contains("\"plan\"");
    }

    @Test
    void aLongResultSaysThatItIsCutAndItsDownloadIsWhole() throws Exception {
        JsonNode result = JSON.readTree(ask("FROM range(10001)", "rows").body());
        assertThat(result.path("rows")).hasSize(10_000);
        assertThat(result.path("hasMore").asBoolean()).isTrue();
        assertThat(ask("FROM range(10000)", "rows").body()).endsWith("\"hasMore\":false}");

        assertThat(ask("FROM range(25000)", "csv").body().lines()).hasSize(25_001);
        assertThat(ask("FROM t", "jsonl").body()).startsWith("{\"n\":1,\"query\":\"one\"}\n");
        assertThat(ask("FROM t", "parquet").body()).startsWith("PAR1");
        assertThat(ask("FROM t", "xlsx").body()).startsWith("PK");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM 'private.csv'",
                "FROM private.csv",
                "FROM '%s/beside.csv'",
                "FROM '%s/beside.parquet'",
                "FROM $$%s/beside.csv$$",
                "FROM $$%s/beside.parquet$$",
                "FROM read_csv('%s/beside.csv')",
                "FROM t, \"read_text\"('%s/beside.csv')",
                "FROM histogram('%s/beside' || '.csv', text)",
                "FROM glob('%s/*')",
                "FROM query('FROM ''%s/beside.csv''')",
                "COPY t TO '%s/written.csv'",
                "ATTACH '%s/written.db'; FROM t",
                "SET enable_external_access = true; FROM t",
                "SELECT $city",
                "SELECT getenv('KEY')",
                "SELECT current_setting('temp_directory')",
                "FROM duckdb_settings()",
                "FROM pg_settings",
                "FROM histogram('pg_' || 'settings', name)"
            })
    void nothingButTheWarehouseIsReached(String sql) throws Exception {
        HttpResponse<String> answer = ask(sql.replace("%s", root.toString()), "rows");

        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(422);
        assertThat(answer.body()).doesNotContain(SECRET, "unexpectedly");
        assertThat(root).isDirectoryNotContaining("glob:**written*");
    }

    @Test
    void noAddressIsAsked() throws Exception {
        try (TestWebServer web = TestWebServer.start()) {
            String url = web.serve("/a.csv", "n\n1\n");
            for (String sql : List.of("FROM '%s'", "FROM $$%s$$", "FROM read_csv('%s')")) {
                assertThat(ask(sql.formatted(url), "rows").statusCode()).isEqualTo(422);
            }
            assertThat(web.requests()).isEmpty();
        }
    }

    @Test
    void pagesAndLoadsGoOnDuringARunawayQueryWhichCancelEnds() throws Exception {
        assertThat(rows("SELECT 1")).isEqualTo("[[\"1\"]]");
        Map<ProcessHandle, Duration> before = cpuOfChildren();
        CompletableFuture<String> answer = askAside(RUNAWAY, "runaway");
        Set<ProcessHandle> busy = new HashSet<>();
        Waits.await("a process is busy with it", () -> {
            cpuOfChildren().forEach((child, cpu) -> {
                if (cpu.minus(before.getOrDefault(child, Duration.ZERO)).toMillis() > 500) {
                    busy.add(child);
                }
            });
            return !busy.isEmpty();
        });

        for (String page : List.of("/", "/tables", "/tables/t", "/graph", "/runs")) {
            assertThat(served.get(page).statusCode()).isEqualTo(200);
        }
        assertThat(served.post("/run?wait=true", "").statusCode()).isEqualTo(200);
        assertThat(answer).isNotDone();

        served.post("/query/cancel?id=runaway", "");
        assertThat(answer.join()).contains("cancelled");
        assertThat(busy).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void aQueryIsStoppedAfterAMinute() throws Exception {
        CompletableFuture<String> answer = askAside(RUNAWAY, "late");
        Waits.await("it is stopped", () -> {
            CLOCK.advance(Duration.ofSeconds(10));
            return answer.isDone();
        });

        assertThat(answer.join()).contains("stopped after 60 seconds");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aQueryIsStoppedAtItsMemoryEvenIfDuckDbDoesNotCountThat() throws Exception {
        assertThat(ask("SELECT len(list_reverse(range(n * 200000000))) FROM t", "rows")
                        .body())
                .contains("of memory that it may take here");
        assertThat(rows("SELECT count(*) FROM t")).isEqualTo("[[\"2\"]]");
    }

    private static Map<ProcessHandle, Duration> cpuOfChildren() {
        Map<ProcessHandle, Duration> times = new HashMap<>();
        ProcessHandle.current()
                .children()
                .forEach(child ->
                        times.put(child, child.info().totalCpuDuration().orElse(Duration.ZERO)));
        return times;
    }

    private static String rows(String sql) throws Exception {
        HttpResponse<String> answer = ask(sql, "rows");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return JSON.readTree(answer.body()).path("rows").toString();
    }

    private static HttpResponse<String> ask(String sql, String wanted) throws Exception {
        return served.post("/query", JSON.writeValueAsString(Map.of("sql", sql, "wanted", wanted)));
    }

    private static CompletableFuture<String> askAside(String sql, String id) throws Exception {
        String request = JSON.writeValueAsString(Map.of("sql", sql, "wanted", "rows", "id", id));
        return served.postAside("/query", request).thenApply(HttpResponse::body);
    }
}
