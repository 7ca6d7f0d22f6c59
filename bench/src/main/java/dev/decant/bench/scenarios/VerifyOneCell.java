package dev.decant.bench.scenarios;

import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Measurement;
import dev.decant.bench.harness.Scenario;
import dev.decant.bench.scenarios.OrdersDatabase.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Verifies a large copy of a database's table, before and after one of its cells changes. */
final class VerifyOneCell implements Scenario {
    private static final String OPTIONS = " orders \"$DB\" --mode merge --key id";

    @Override
    public String name() {
        return "verify";
    }

    @Override
    public String summary() {
        return "one changed cell among 10 M rows of 15 columns in PostgreSQL (a row for each 100 bytes of --size)";
    }

    @Override
    public void run(Bench bench) throws IOException {
        long rows = bench.size() / 100;
        try (OrdersDatabase database = new OrdersDatabase(bench, Kind.POSTGRES)) {
            database.add(rows);
            database.settle();
            Path project = bench.newFolder();
            measure(bench, "the load", "decant load" + OPTIONS, database, project);
            measure(bench, "verify, with no change", "decant verify" + OPTIONS, database, project);
            database.execute("UPDATE orders SET tax = tax + 0.01 WHERE id = " + rows / 3);
            measure(bench, "verify, with one", "! decant verify" + OPTIONS + " -o csv >found.csv", database, project);
            List<String> found = Files.readAllLines(project.resolve("found.csv"));
            if (found.size() != 2 || !found.get(1).contains(",different,id=" + rows / 3 + ",tax,")) {
                throw new IOException("it has found something else: " + found);
            }
            bench.say("found: %s", found.get(1));
        }
    }

    private static void measure(Bench bench, String job, String script, OrdersDatabase database, Path project)
            throws IOException {
        Measurement cost = bench.run(Contender.of(job, script).with("DB", database.address), project);
        bench.say("%s: %.2f s, peak memory %d MB", job, cost.seconds(), cost.peakBytes() / 1_000_000);
    }
}
