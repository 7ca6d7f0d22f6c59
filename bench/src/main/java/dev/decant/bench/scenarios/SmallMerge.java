package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Output;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A merge should cost what it touches. Plain Parquet has no other way to upsert than to write the table again. */
final class SmallMerge implements Scenario {
    private static final String LOAD = "decant load sales \"$CSV\" --mode merge --key id --partition 'month(day)'";
    private static final String SQL = """
            COPY (FROM read_parquet('warehouse/sales/*/*.parquet', hive_partitioning = false)
                  ANTI JOIN read_csv('corrections.csv') USING (id)
                  UNION ALL FROM read_csv('corrections.csv')) TO 'sales.parquet'
            """;

    private static final String DIFF = """
            COPY (SELECT 'removed' AS change, * FROM (FROM %1$s EXCEPT ALL FROM %2$s)
                  UNION ALL SELECT 'added', * FROM (FROM %2$s EXCEPT ALL FROM %1$s)) TO 'changes.parquet'
            """;

    @Override
    public String name() {
        return "small-merge";
    }

    @Override
    public String summary() {
        return "new values for the latest 1 % of 10 M rows in 24 partitions (a row for each 100 bytes of --size), and their diff";
    }

    @Override
    public void run(Bench bench) throws IOException {
        long rows = bench.size() / 100;
        Path table = bench.newFolder();
        bench.run(Contender.of("", LOAD).with("CSV", Sales.history(bench.inputs(), rows)), table);
        Path corrections = Sales.corrections(bench.inputs(), rows);
        Contender merge = Contender.of("decant load", LOAD)
                .after("cp -a \"$TABLE\"/{.decant,warehouse} .")
                .with("TABLE", table)
                .with("CSV", corrections)
                .producing(Output.rows("FROM read_parquet('warehouse/sales/*/*.parquet', hive_partitioning = false)"));
        bench.compare(
                merge,
                Contender.of("DuckDB", "duckdb \"$SQL\"")
                        .after("cp -a \"$TABLE\"/{.decant,warehouse} . && ln -s \"$CSV\" corrections.csv")
                        .with("TABLE", table)
                        .with("CSV", corrections)
                        .with("SQL", SQL)
                        .producing(Output.rows("FROM 'sales.parquet'")));

        Path merged = bench.newFolder();
        bench.run(merge, merged);
        List<Path> before = partsIn(table);
        List<Path> after = partsIn(merged);
        bench.say(
                "it rewrote %d of %d parts",
                before.stream().filter(part -> !after.contains(part)).count(), before.size());

        String parts = "read_parquet('$%s/warehouse/sales/*/*.parquet', hive_partitioning = false)";
        bench.compare(
                Contender.of("decant diff", "decant diff -C \"$MERGED\" sales --out changes.parquet")
                        .with("MERGED", merged)
                        .producing(Output.rows("FROM 'changes.parquet'")),
                Contender.of(
                                "DuckDB, two copies",
                                "duckdb \"" + DIFF.formatted(parts.formatted("TABLE"), parts.formatted("MERGED"))
                                        + "\"")
                        .with("TABLE", table)
                        .with("MERGED", merged)
                        .producing(Output.rows("FROM 'changes.parquet'")));
    }

    private static List<Path> partsIn(Path project) throws IOException {
        try (Stream<Path> paths = Files.walk(project.resolve("warehouse"))) {
            return paths.filter(Files::isRegularFile).map(Path::getFileName).toList();
        }
    }
}
