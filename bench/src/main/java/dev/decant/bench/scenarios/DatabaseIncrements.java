package dev.decant.bench.scenarios;

import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Measurement;
import dev.decant.bench.harness.Scenario;
import dev.decant.bench.scenarios.OrdersDatabase.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The same increment of a small table and of a large one, which should take the same time. */
final class DatabaseIncrements implements Scenario {
    private static final long MOST_ROWS = 4_000_000;
    private static final int NEW_ROWS = 1000;
    private static final int RUNS = 3;
    private static final int GROWTH = 100;

    @Override
    public String name() {
        return "database-increments";
    }

    @Override
    public String summary() {
        return "1,000 new rows merged by an indexed time, from tables of 40,000 and 4 M rows in each kind of database";
    }

    @Override
    public void run(Bench bench) throws IOException {
        long rows = Math.min(MOST_ROWS, bench.size() / OrdersDatabase.ROW_BYTES);
        for (Kind kind : Kind.values()) {
            try (OrdersDatabase database = new OrdersDatabase(bench, kind)) {
                database.execute("CREATE INDEX by_time ON orders (created)");
                Path project = bench.newFolder();
                database.add(rows / GROWTH);
                measure(bench, kind + ", " + rows / GROWTH + " rows", database, project);
                database.add(rows - rows / GROWTH);
                measure(bench, kind + ", " + rows + " rows", database, project);
            }
        }
    }

    private static void measure(Bench bench, String table, OrdersDatabase database, Path project) throws IOException {
        Contender load = Contender.of(table, "decant load orders \"$DB\" --mode merge --key id --since created")
                .with("DB", database.address);
        database.settle();
        bench.run(load, project);
        List<Measurement> runs = new ArrayList<>();
        while (runs.size() < RUNS) {
            database.add(NEW_ROWS);
            runs.add(bench.run(load, project));
        }
        Measurement cost = Measurement.summarize(runs);
        bench.say(
                "%s: %.2f s, %.2f s of CPU, peak memory %d MB",
                table, cost.seconds(), cost.processorSeconds(), cost.peakBytes() / 1_000_000);
    }
}
