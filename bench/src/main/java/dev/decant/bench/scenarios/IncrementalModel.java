package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Measurement;
import dev.decant.bench.harness.Output;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An incremental model should cost what has changed. Its own time, which its history gives, leaves out Java's start. */
final class IncrementalModel implements Scenario {
    private static final int DAYS = 1000;
    private static final long BYTES_FOR_A_ROW_A_DAY = 33_333;
    private static final String RUN = "decant load daily --sql \"$SQL\" --incremental day";
    private static final String SUMS = "SELECT day, shop, count(*) AS sales, sum(quantity) AS items,"
            + " sum(quantity * price::DECIMAL(9, 2)) AS revenue";

    @Override
    public String name() {
        return "incremental-model";
    }

    @Override
    public String summary() {
        return "a model by day and shop after one new day, on 30 M rows over 1,000 days (fewer rows with a --size under 1GB)";
    }

    @Override
    public void run(Bench bench) throws IOException {
        long rowsADay = Math.max(1, bench.size() / BYTES_FOR_A_ROW_A_DAY);
        time(bench, rowsADay, "sums", SUMS);
        time(bench, rowsADay, "with a median", SUMS + ", median(price) AS price, count(DISTINCT quantity) AS sizes");
    }

    private static void time(Bench bench, long rowsADay, String label, String select) throws IOException {
        String sql = select + " FROM sales GROUP BY day, shop";
        Path project = bench.newFolder();
        bench.run(
                Contender.of("", "decant load sales \"$OLD\" && " + RUN + " && decant load sales \"$NEW\"")
                        .with("OLD", Sales.days(bench.inputs(), 0, DAYS, rowsADay))
                        .with("NEW", Sales.days(bench.inputs(), DAYS, DAYS + 1, rowsADay))
                        .with("SQL", sql),
                project);
        List<Contender> contenders = Stream.of("", " --rebuild")
                .map(flag -> Contender.of(label + (flag.isEmpty() ? ", one day" : ", in full"), RUN + flag)
                        // Parts never change, so links to them will do.
                        .after("cp -al \"$PROJECT\"/{.decant,warehouse} . && rm -r .decant/{catalog.db,locks}"
                                + " && cp -a \"$PROJECT\"/.decant/{catalog.db,locks} .decant")
                        .with("PROJECT", project)
                        .with("SQL", sql)
                        .producing(Output.totals("'warehouse/daily/*.parquet'")))
                .toList();
        List<Measurement> whole = bench.compare(contenders.get(0), contenders.get(1));
        double part = ownSeconds(bench, contenders.get(0));
        double full = ownSeconds(bench, contenders.get(1));
        bench.say(
                "the whole command takes %.3f of its full time; the model itself %.3f (%.3f s of %.3f s)",
                whole.get(0).seconds() / whole.get(1).seconds(), part / full, part, full);
    }

    private static double ownSeconds(Bench bench, Contender contender) throws IOException {
        Path folder = bench.newFolder();
        bench.run(contender, folder);
        bench.run(
                Contender.of(
                        "",
                        "decant status daily --show runs | decant jq -Rn '[inputs][-1] | split(\",\")[1] | tonumber'"),
                folder);
        return Double.parseDouble(Files.readString(folder.resolve("stdout")).strip());
    }
}
