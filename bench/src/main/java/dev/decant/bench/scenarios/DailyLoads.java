package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Path;

/** Whether a load costs more as its table ages. Its last days have had a run each, the others one a month. */
final class DailyLoads implements Scenario {
    private static final long BYTES_FOR_A_DAY = 1_000_000;
    private static final int MOST_DAYS = 1000;
    private static final int SINGLE_DAYS = 90;
    private static final int MONTH = 30;

    @Override
    public String name() {
        return "daily-loads";
    }

    @Override
    public String summary() {
        return "loading day 10 of a folder, and day 1,000 after 120 runs (with a --size under 1GB, one day for each MB)";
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
            if (day >= days - SINGLE_DAYS || day % MONTH == 0) {
                bench.run(load, history);
            }
        }
        Sales.writeDay(files, days - 1);
        return load.after("cp -a \"$HISTORY\"/{.decant,warehouse} .").with("HISTORY", history);
    }
}
