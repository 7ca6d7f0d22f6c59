package dev.decant.cli.types;

import static dev.decant.cli.harness.RandomLists.meaningOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.Corpus;
import dev.decant.cli.harness.ParquetFolder;
import dev.decant.cli.harness.RandomLists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nested values come back as they went in, whichever way they go and whoever reads them. */
class ListsPropertyTest extends ParquetFolder {
    private static final String READ_WITH_PYARROW = """
            import glob, json, sys, pyarrow.parquet as parquet
            rows = [row for file in glob.glob(sys.argv[1]) for row in parquet.ParquetFile(file).read().to_pylist()]
            for row in sorted(rows, key=lambda row: row['id']):
                print(json.dumps(row, default=str))
            """;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anySplitIntoRunsGivesTheSameValuesOrAnError(int seed) {
        boolean mixes = seed % 2 == 1;
        List<String> rows = new RandomLists(seed, mixes ? 0.02 : 0).rows(12, 3);
        decant.write("all.jsonl", String.join("\n", rows));
        decant.load("whole", "all.jsonl").succeeded();
        assertThat(table("whole")).isEqualTo(meaningOf(rows));

        List<Integer> starts = new ArrayList<>(List.of(0, 3, 6, 9));
        Collections.shuffle(starts, new Random(seed));
        for (int start : starts) {
            decant.write(start + ".jsonl", String.join("\n", rows.subList(start, start + 3)));
            Decant.Result result = decant.load("split", start + ".jsonl", "--mode=merge", "--key=id");
            if (mixes && result.exitCode() != 0) {
                result.failed(1, "in the table");
                return;
            }
            result.succeeded();
        }
        assertThat(table("split")).isEqualTo(meaningOf(rows));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatIsWrittenLoadsBackTheSame(int seed) {
        List<String> rows = new RandomLists(100 + seed, seed % 2 * 0.001).rows(seed < 2 ? 6000 : 100, 3);
        decant.write("all.jsonl", String.join("\n", rows));
        decant.load("t", "all.jsonl").succeeded();

        for (String format : List.of("parquet", "jsonl")) {
            decant.output("sql", "FROM t", "--out", "t." + format);
            decant.load(format, "t." + format).succeeded();
            assertThat(table(format)).isEqualTo(meaningOf(rows));
        }
        assertThat(meaningOf(decant.output("cat", "warehouse/t", "-o", "jsonl")
                        .lines()
                        .toList()))
                .isEqualTo(meaningOf(rows));
    }

    @Test
    void pyarrowReadsWhatDuckDbDoes() throws IOException, InterruptedException {
        Path python = Path.of(System.getenv().getOrDefault("DECANT_TOOLS", ""), "pyarrow/bin/python");
        assumeTrue(Files.exists(python) || System.getenv("CI") != null, "pyarrow is not installed");
        List<String> rows = new RandomLists(7, 0).rows(5000, 12);
        decant.write("a.jsonl", String.join("\n", rows.subList(0, 3)));
        decant.write("b.jsonl", String.join("\n", rows.subList(3, rows.size())));
        decant.load("t", "a.jsonl").succeeded();
        decant.load("t", "b.jsonl").succeeded();

        Process process = new ProcessBuilder(python.toString(), "-c", READ_WITH_PYARROW, "warehouse/t/*.parquet")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(output).isZero();
        assertThat(meaningOf(output.lines().toList())).isEqualTo(table("t")).isEqualTo(meaningOf(rows));
    }

    @ParameterizedTest
    @ValueSource(strings = {"datapage_v2.snappy", "nested_lists.snappy", "nested_maps.snappy"})
    void realNestedFilesLoadUnchanged(String name) {
        String file = Corpus.path("parquet-testing/" + name + ".parquet").toString();
        decant.load("t", file).succeeded();

        String nested = name.startsWith("nested") ? "a" : "e";
        String query = "SELECT typeof(" + nested + "), " + nested + " FROM ";
        assertThat(decant.rows(query + "t")).isEqualTo(decant.rows(query + "read_parquet('" + file + "')"));
    }

    private List<Object> table(String name) {
        return meaningOf(decant.output("sql", "FROM " + name + " ORDER BY id", "-o", "jsonl")
                .lines()
                .toList());
    }
}
