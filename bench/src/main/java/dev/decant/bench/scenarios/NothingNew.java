package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;

/** What a scheduled run costs when there is nothing to do. */
final class NothingNew implements Scenario {
    private static final int FILES = 1000;

    @Override
    public String name() {
        return "nothing-new";
    }

    @Override
    public String summary() {
        return "a load of 1,000 files that are all loaded already, against the simplest query";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Contender load = Contender.of("decant load", "decant load -C \"$PROJECT\" sales \"$FILES\"")
                .with("PROJECT", bench.newFolder())
                .with("FILES", Sales.smallFiles(bench.inputs(), FILES));
        bench.run(load, bench.newFolder());
        bench.time(Contender.of("decant sql 'SELECT 1'", "decant sql 'SELECT 1'"), load);
    }
}
