package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Scenario;
import dev.decant.bench.harness.ServedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;

/** Asks for six charts at once, as a browser does. No value of a filter comes twice, so no answer is a cached one. */
final class ServeFilters implements Scenario {
    private static final long ROWS = 10_000_000;
    private static final int CHANGES = 9;

    /** A reader looks at the charts for this long, in which the server copies the table. */
    private static final Duration FIRST_LOOK = Duration.ofSeconds(5);

    private static final List<String> CHARTS = List.of("total", "days", "top", "months", "shops", "places");
    private static final String PROJECT =
            """
            tables:
              sales:
                from: sales.csv
                sql: |
                  SELECT *, 'city ' || hash(shop) %% 10 AS city,
                    37 + hash(shop, 1) %% 1000 / 1000 AS lat, -122 + hash(shop, 2) %% 1000 / 1000 AS lon
                  FROM input
            filters:
              city: {sql: SELECT DISTINCT city FROM sales, all: true}
              day: {type: dates}
            charts:
              total: {type: number, sql: "SELECT count(*), sum(price) %1$s"}
              days: {type: line, sql: "SELECT day, sum(price) %1$s GROUP BY day"}
              top: {type: bar, sql: "SELECT shop, sum(price) %1$s GROUP BY shop ORDER BY 2 DESC LIMIT 20"}
              months: {type: area, stacked: true, series: quantity, sql: "SELECT date_trunc('month', day), quantity, count(*) %1$s GROUP BY ALL"}
              shops: {type: table, sql: "SELECT id, day, shop, price %1$s ORDER BY price DESC LIMIT 100"}
              places: {type: map, sql: "SELECT lat, lon %1$s"}
            """.formatted("FROM sales WHERE ($city IS NULL OR city = $city) AND day BETWEEN $day_from AND $day_to");

    @Override
    public String name() {
        return "serve-filters";
    }

    @Override
    public String summary() {
        return "six charts of 10 million rows, after a change of a filter";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path folder = bench.newFolder();
        Files.createSymbolicLink(folder.resolve("sales.csv"), Sales.history(bench.inputs(), ROWS));
        Files.writeString(folder.resolve("decant.yaml"), PROJECT);
        LocalDate first = LocalDate.of(2022, 1, 1);
        ExecutorService browser = Executors.newFixedThreadPool(CHARTS.size());
        try (ServedProject server = new ServedProject(bench, folder)) {
            server.run("sales");
            bench.say("the first drawing took %.0f ms", redraw(server, browser, ""));
            bench.say("a change straight after it took %.0f ms", redraw(server, browser, "city=city+9"));
            pause();
            change(bench, server, browser, "a city, a tenth of the rows", step -> "city=city+" + step);
            change(bench, server, browser, "the last quarter", step -> "day_from=" + first.plusDays(635 + step));
            change(bench, server, browser, "nearly all days", step -> "day_from=" + first.plusDays(1 + step));
            bench.say("the server then held %d MB", server.megabytes());
        } finally {
            browser.shutdown();
        }
    }

    private static void pause() throws IOException {
        try {
            Thread.sleep(FIRST_LOOK.toMillis());
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    private static void change(
            Bench bench, ServedProject server, ExecutorService browser, String label, IntFunction<String> filter)
            throws IOException {
        double[] times = new double[CHANGES];
        for (int step = 0; step < CHANGES; step++) {
            times[step] = redraw(server, browser, filter.apply(step));
        }
        Arrays.sort(times);
        bench.say("%s: median %.0f ms, slowest %.0f ms", label, times[CHANGES / 2], times[CHANGES - 1]);
    }

    /** The milliseconds until the last chart has come. */
    private static double redraw(ServedProject server, ExecutorService browser, String filter) throws IOException {
        List<Callable<String>> requests = CHARTS.stream()
                .<Callable<String>>map(chart -> () -> {
                    server.get("/charts/" + chart + "?" + filter);
                    return chart;
                })
                .toList();
        long start = System.nanoTime();
        try {
            for (Future<String> request : browser.invokeAll(requests)) {
                request.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException(e);
        }
        return (System.nanoTime() - start) / 1e6;
    }
}
