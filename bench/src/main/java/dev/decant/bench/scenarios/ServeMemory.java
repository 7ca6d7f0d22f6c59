package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Scenario;
import dev.decant.bench.harness.ServedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Each run loads new rows, a model follows, and an open dashboard draws them. */
final class ServeMemory implements Scenario {
    private static final long BYTES_FOR_A_RUN = 1_000_000;
    private static final int MOST_RUNS = 1000;
    private static final String PROJECT = """
            tables:
              sales: {from: sales}
              by_day: {sql: "SELECT day, sum(quantity) AS quantity FROM sales GROUP BY day"}
            charts:
              days: {sql: FROM by_day, type: line}
            """;

    @Override
    public String name() {
        return "serve-memory";
    }

    @Override
    public String summary() {
        return "the server's memory over 1,000 triggered runs (with a --size under 1GB, one for each MB)";
    }

    @Override
    public void run(Bench bench) throws IOException {
        int runs = (int) Math.max(10, Math.min(MOST_RUNS, bench.size() / BYTES_FOR_A_RUN));
        Path folder = bench.newFolder();
        Path sales = Files.createDirectory(folder.resolve("sales"));
        Files.writeString(folder.resolve("decant.yaml"), PROJECT);
        try (ServedProject server = new ServedProject(bench, folder)) {
            for (int run = 1; run <= runs; run++) {
                Sales.writeDay(sales, run);
                server.run("sales");
                server.get("/charts/days");
                server.get("/runs");
                if (run % (runs / 10) == 0) {
                    bench.say("after %,5d runs: %d MB", run, server.megabytes());
                }
            }
        }
    }
}
