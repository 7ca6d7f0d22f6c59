package dev.decant.bench.scenarios;

import dev.decant.bench.data.InputCache;
import dev.decant.bench.data.TaxiTrips;
import dev.decant.bench.data.WideTable;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Output;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Path;

/** DuckDB takes its types from a sample, where Decant checks every value. */
final class CsvToTable implements Scenario {
    static final Scenario TAXI = new CsvToTable("csv-to-table", "taxi-shaped CSV into a table", TaxiTrips::csv);
    static final Scenario WIDE = new CsvToTable("wide-csv", "CSV of 2,000 columns into a table", WideTable::csv);

    @FunctionalInterface
    private interface Csv {
        Path of(InputCache cache, long size) throws IOException;
    }

    private final String name;
    private final String summary;
    private final Csv input;

    private CsvToTable(String name, String summary, Csv input) {
        this.name = name;
        this.summary = summary;
        this.input = input;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String summary() {
        return summary;
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path csv = input.of(bench.inputs(), bench.size());
        bench.compare(
                decant("decant load", csv),
                Contender.of("DuckDB", "duckdb \"COPY (FROM read_csv('rows.csv')) TO 'rows.parquet'\"")
                        .after("ln -s \"$CSV\" rows.csv")
                        .with("CSV", csv)
                        .producing(Output.rows("FROM 'rows.parquet'")));
        if (bench.includesTenfold()) {
            bench.once(decant("decant load, ten times the size", input.of(bench.inputs(), 10 * bench.size())));
        }
    }

    private static Contender decant(String label, Path csv) {
        return Contender.of(label, "decant load cells \"$CSV\"")
                .with("CSV", csv)
                .producing(Output.rows("FROM 'warehouse/cells/*.parquet'"));
    }
}
