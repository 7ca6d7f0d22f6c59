package dev.decant.bench.scenarios;

import dev.decant.bench.data.TaxiTrips;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Output;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Path;

/** Miller is told to leave cells as strings, as Decant does, which also spares it inferring numbers. */
final class CsvToJsonLines implements Scenario {
    /** The two differ in their spaces, and in writing an empty cell as null or as an empty string. */
    private static final Output CELLS = Output.rows(
            "SELECT replace(json(json)::VARCHAR, ':null', ':\"\"') FROM read_ndjson_objects('rides.jsonl')");

    @Override
    public String name() {
        return "csv-to-jsonl";
    }

    @Override
    public String summary() {
        return "taxi-shaped CSV to JSON lines";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path csv = TaxiTrips.csv(bench.inputs(), bench.size());
        bench.compare(
                Contender.of("decant cat", "decant cat \"$CSV\" -o jsonl > rides.jsonl")
                        .with("CSV", csv)
                        .producing(CELLS),
                Contender.of("Miller", "mlr --icsv --ojsonl --infer-none cat \"$CSV\" > rides.jsonl")
                        .with("CSV", csv)
                        .producing(CELLS));
        if (bench.includesTenfold()) {
            bench.once(Contender.of("decant cat, ten times the size", "decant cat \"$CSV\" -o jsonl | wc -l")
                    .with("CSV", TaxiTrips.csv(bench.inputs(), 10 * bench.size())));
        }
    }
}
