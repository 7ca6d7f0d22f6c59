package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of statement that a load sends, against the dataset in {@code DECANT_BIGQUERY}, or else the fake. */
class BigQueryProjectTest {
    private static final String OWN = System.getenv().getOrDefault("DECANT_BIGQUERY", "");
    private static final String ADDRESS = OWN.isEmpty() ? "bigquery://p/d" : OWN;

    private final String table = "decant_test_" + System.currentTimeMillis();
    private Decant decant;

    @Test
    void loadsAndQueries(@TempDir Path folder, @TempDir Path loads) {
        try (FakeBigQuery fake = new FakeBigQuery(loads, uri -> null)) {
            decant = OWN.isEmpty() ? fake.serving(Decant.in(folder)) : Decant.in(folder);
            String first = "{\"id\": 1, \"seen\": \"2024-01-02T03:04:05.678901\", \"tags\": [\"é\"]}\n";
            load(first, "--mode sync");
            load(first, "--mode sync");
            assertRows("CAST(seen AS STRING), JSON_VALUE(tags, '$[0]')", "", "2024-01-02 03:04:05.678901,é");

            load("{\"id\": 2, \"extra\": true}\n{broken\n", "--mode sync --max-rejects 1 --allow-drift");
            assertRows("id, extra", "", "2,true");
            assertRows("line", "__rejects", "2");

            load("id,seen,n\n1,2024-01-02 03:04:05Z,1\n", "--rebuild --mode merge --key id");
            load(
                    "id,seen,n\n1,2024-01-02 03:04:05Z,1.5\n2,,2\n",
                    "--mode merge --key id --partition month(seen) --cluster id --checks unique=id");
            assertRows("id, n", "", "1,1.5", "2,2.0");
        }
    }

    private void load(String content, String options) {
        decant.write("input", content);
        decant.output(Stream.concat(Stream.of("load", table, "input", "--to", ADDRESS), Stream.of(options.split(" ")))
                .toArray(String[]::new));
    }

    private void assertRows(String columns, String suffix, String... rows) {
        String query = "SELECT " + columns + " FROM " + table + suffix + " ORDER BY 1";
        assertThat(decant.output("sql", query, "--engine", ADDRESS).lines().skip(1))
                .containsExactly(rows);
    }
}
