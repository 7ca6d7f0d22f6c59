package dev.decant.cli.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.harness.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One project, sent to another place by {@code --var}. */
class EnvironmentsTest {
    private static final String PROJECT = """
            vars: {source: sample, target: warehouse}
            to: ${target}
            tables:
              shops: {from: shops.csv}
              orders: {from: '${source}/*.csv', checks: {references: {shop: shops.id}}}
              daily: {incremental: day, checks: {unique: [day, name]}}
            """;

    private Decant decant;
    private Path folder;

    @BeforeEach
    void start(@TempDir Path temporary) {
        folder = temporary;
        decant = Decant.in(folder).withEnv("PGPASSWORD", TestPostgres.PASSWORD);
        decant.write("decant.yaml", PROJECT);
        decant.write("shops.csv", "id,name\n007,Bond\n");
        decant.write("sample/1.csv", "day,shop,amount\n2024-01-01,007,1\n");
        decant.write("live/1.csv", "day,shop,amount\n2024-01-01,007,100\n");
        decant.write(
                "models/daily.sql",
                "SELECT day, name, sum(amount)::BIGINT AS total FROM orders JOIN shops ON shop = id GROUP BY ALL");
        decant.write("models/overall.sql", "SELECT max(day + 1) AS next, sum(total)::BIGINT AS total FROM daily");
        decant.output("run");
    }

    @Test
    void modelsWorkInPostgres() throws IOException {
        TestPostgres server = new TestPostgres();
        followsProduction(
                server.address(TestPostgres.port()), () -> server.sql("SELECT next || ',' || total FROM overall"));
    }

    @Test
    void modelsWorkInAFolder() throws IOException {
        followsProduction("prod", () -> decant.rows("FROM 'prod/overall/*.parquet'"));
    }

    @Test
    void modelsWorkInBigQuery(@TempDir Path loads) throws IOException {
        try (FakeBigQuery fake = new FakeBigQuery(loads, uri -> null)) {
            decant = fake.serving(decant);
            followsProduction(
                    "bigquery://p/d",
                    () -> decant.output("sql", "SELECT * FROM d.overall", "--engine", "bigquery://p/d")
                            .lines()
                            .skip(1)
                            .toList());
        }
    }

    @Test
    void aModelNeverFallsBackOnTheWarehousesTable() {
        decant.write("decant.yaml", PROJECT.replace("${source}/*.csv'", "none/*.csv', missing: skip"));
        decant.run("run", "daily", "--var", "target=prod");
        assertThat(decant.files()).noneMatch(file -> file.startsWith("prod/daily/") && file.endsWith(".parquet"));
    }

    @Test
    void aModelFollowsOneThatRunsEveryTime() {
        decant.write("models/lucky.sql", "SELECT uuid()::VARCHAR AS id WHERE now() IS NOT NULL");
        decant.write("models/echo.sql", "FROM lucky");
        for (int run = 0; run < 2; run++) {
            decant.output("run", "echo", "--var", "target=prod");
            assertThat(decant.rows("FROM 'prod/echo/*.parquet'")).isEqualTo(decant.rows("FROM 'prod/lucky/*.parquet'"));
        }
    }

    private void followsProduction(String target, Supplier<List<String>> overall) throws IOException {
        assertThat(production(target, "run").out()).doesNotContain("total");
        assertThat(overall.get()).containsExactly("2024-01-02,100");
        assertThat(production(target, "run").err())
                .contains("Found nothing new")
                .doesNotContain("fetching");

        // The first file is gone, as on a new machine, and its rows still count.
        Files.delete(folder.resolve("live/1.csv"));
        decant.write("live/2.csv", "day,shop,amount\n2024-01-05,007,20\n");
        production(target, "run");
        assertThat(overall.get()).containsExactly("2024-01-06,120");
        assertThat(production(target, "check").err()).contains("Passed 2 checks");

        production(target, "drop", "overall");
        decant.run("status", "overall", "--var", "target=" + target).failed(2, "there is no table overall");
        assertThat(decant.rows("FROM overall")).containsExactly("2024-01-02,1");
    }

    private Decant.Result production(String target, String... command) {
        return decant.withTerminal(100)
                .run(Stream.concat(Stream.of(command), Stream.of("--var", "source=live", "--var", "target=" + target))
                        .toArray(String[]::new))
                .succeeded();
    }
}
