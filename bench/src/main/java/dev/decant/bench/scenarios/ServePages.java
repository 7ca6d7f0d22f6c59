package dev.decant.bench.scenarios;

import dev.decant.bench.data.Sales;
import dev.decant.bench.data.TaxiTrips;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import dev.decant.bench.harness.ServedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Each client asks for its next page as soon as it has the last. Any failed page or query fails the scenario. */
final class ServePages implements Scenario {
    private static final int CLIENTS = 20;
    private static final Duration IDLE = Duration.ofSeconds(8);
    private static final int DAYS = 100;
    private static final List<String> PAGES = List.of(
            "/", "/charts/days", "/charts/trips", "/tables", "/tables/sales", "/tables/trips", "/graph", "/runs");
    private static final String PROJECT = """
            tables:
              sales: {from: sales}
              trips: {from: trips, duplicates: load}
              by_day: {sql: "SELECT day, sum(quantity) AS quantity FROM sales GROUP BY day"}
            charts:
              days: {sql: FROM by_day, type: line}
              trips: {sql: "SELECT 'trips' AS what, count(*) AS n FROM trips"}
            """;

    @FunctionalInterface
    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    @Override
    public String name() {
        return "serve-pages";
    }

    @Override
    public String summary() {
        return "the dashboard's pages for 20 clients, at rest and during a load, with decant sql beside it";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path folder = bench.newFolder();
        Path sales = Files.createDirectory(folder.resolve("sales"));
        Path trips = Files.createDirectory(folder.resolve("trips"));
        Path large = TaxiTrips.csv(bench.inputs(), bench.size());
        Files.createSymbolicLink(trips.resolve("small.csv"), TaxiTrips.csv(bench.inputs(), 100_000));
        Files.writeString(folder.resolve("decant.yaml"), PROJECT);
        try (ServedProject server = new ServedProject(bench, folder)) {
            for (int day = 0; day < DAYS; day++) {
                Sales.writeDay(sales, day);
                server.run("sales");
            }
            server.run("trips");
            browse(bench, server, "nothing loading", () -> Thread.sleep(IDLE.toMillis()));

            Files.createSymbolicLink(trips.resolve("large.csv"), large);
            browse(bench, server, "during the load", () -> loadBesideQueries(bench, server, folder));
        }
    }

    private static void loadBesideQueries(Bench bench, ServedProject server, Path folder) throws IOException {
        long start = System.nanoTime();
        CompletableFuture<Long> load = new CompletableFuture<>();
        new Thread(() -> {
                    try {
                        server.run("trips");
                        load.complete(System.nanoTime() - start);
                    } catch (IOException e) {
                        load.completeExceptionally(e);
                    }
                })
                .start();
        int queries = 0;
        for (; !load.isDone(); queries++) {
            bench.run(Contender.of("sql", "decant sql 'SELECT count(*) FROM trips'"), folder);
        }
        bench.say("the load took %.1f s, and decant sql answered %d times meanwhile", load.join() / 1e9, queries);
    }

    private static void browse(Bench bench, ServedProject server, String label, Work meanwhile) throws IOException {
        Queue<Long> nanoseconds = new ConcurrentLinkedQueue<>();
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        Callable<Integer> client = () -> {
            int page = 0;
            for (; !clients.isShutdown(); page++) {
                long start = System.nanoTime();
                server.get(PAGES.get(page % PAGES.size()));
                nanoseconds.add(System.nanoTime() - start);
            }
            return page;
        };
        try {
            List<Future<Integer>> browsing =
                    Stream.generate(() -> clients.submit(client)).limit(CLIENTS).toList();
            meanwhile.run();
            clients.shutdown();
            for (Future<Integer> one : browsing) {
                one.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException(e);
        } finally {
            clients.shutdown();
        }
        double[] times =
                nanoseconds.stream().mapToDouble(time -> time / 1e6).sorted().toArray();
        bench.say(
                "%s: %,d pages, none failed; median %.0f ms, 95th percentile %.0f ms, slowest %.0f ms",
                label, times.length, times[times.length / 2], times[times.length * 95 / 100], times[times.length - 1]);
    }
}
