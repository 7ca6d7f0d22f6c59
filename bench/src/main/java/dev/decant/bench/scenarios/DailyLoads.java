package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Path;

/** Whether a load costs more as its table ages. Every earlier day is really loaded, by a run of its own. */
final class DailyLoads implements Scenario {
    private static final long BYTES_FOR_A_DAY = 1_000_000;
    private static final int MOST_DAYS = 1000;

    @Override
    public String name() {
        return "daily-loads";
    }

    @Override
    public String summary() {
        return "the 10th daily load of a folder, and the 1,000th (with a --size under 1GB, one day for each MB)";
    }

    @Override
    public void run(Bench bench) throws IOException {
        int days = (int) Math.max(10, Math.min(MOST_DAYS, bench.size() / BYTES_FOR_A_DAY));
        bench.time(loadOfDay(bench, 10), loadOfDay(bench, days));
    }

    private static Contender loadOfDay(Bench bench, int days) throws IOException {
        Path files = bench.newFolder();
        Path history = bench.newFolder();
        Contender load =
                Contender.of("load " + days, "decant load sales \"$FILES\"").with("FILES", files);
        for (int day = 0; day < days - 1; day++) {
            Sales.writeDay(files, day);
            bench.run(load, history);
        }
        Sales.writeDay(files, days - 1);
        return load.after("cp -a \"$HISTORY\"/{.decant,warehouse} .").with("HISTORY", history);
    }
}
