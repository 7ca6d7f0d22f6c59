package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.source.Databases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/**
 * Starts the tables that mostly wait for a server before their turn. What they report is held back until then, so a
 * run reads as if it took them one by one.
 */
final class EarlyLoads implements AutoCloseable {
    private static final int THREADS = 3;
    private static final Pattern REMOTE = Pattern.compile("(?i)(?!file:)\\w+://");
    private static final Pattern DATABASE = Pattern.compile("(?i)warehouse$|(postgres(ql)?|bigquery)://");

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, work -> {
        Thread thread = new Thread(work, "decant-early-load");
        thread.setDaemon(true);
        return thread;
    });
    private final BiFunction<Table, Reporter, TableResult> work;
    private final Reporter reporter;
    private final Map<TableName, Early> early = new HashMap<>();

    EarlyLoads(Project project, List<Table> tables, Reporter reporter, BiFunction<Table, Reporter, TableResult> work) {
        this.work = work;
        this.reporter = reporter;
        // The files that one table writes may be the source of any that follows it.
        for (int index = 1; index < tables.size() && !writesFiles(tables.get(index - 1)); index++) {
            Table table = tables.get(index);
            if (table.reads().isEmpty() && table.options().engine.isLocal() && isRemote(project, table)) {
                Early load = new Early(table);
                early.put(table.name(), load);
                threads.execute(load::runOnce);
            }
        }
    }

    /** Loads the table whose turn has come, or waits for the load that has begun. */
    TableResult finish(Table table) {
        Early load = early.get(table.name());
        if (load == null) {
            return work.apply(table, reporter);
        }
        load.release();
        load.runOnce();
        return load.result.join();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static boolean writesFiles(Table table) {
        return !table.options().commit.to.stream()
                .allMatch(to -> DATABASE.matcher(to).lookingAt());
    }

    private static boolean isRemote(Project project, Table table) {
        try {
            return project.locationsOf(table)
                    .limit(1)
                    .anyMatch(from -> REMOTE.matcher(from).lookingAt() && !Databases.isServer(from));
        } catch (DecantException leftToTheLoad) {
            return false;
        }
    }

    private final class Early implements Reporter {
        private final Table table;
        private final AtomicBoolean isTaken = new AtomicBoolean();
        private final CompletableFuture<TableResult> result = new CompletableFuture<>();
        private final List<Runnable> said = new ArrayList<>();
        private long expectedBytes;
        private long bytes;
        private long rows;
        private boolean isReleased;

        Early(Table table) {
            this.table = table;
        }

        void runOnce() {
            try {
                if (!isTaken.getAndSet(true)) {
                    result.complete(work.apply(table, this));
                }
            } catch (RuntimeException | Error failure) {
                result.completeExceptionally(failure);
            }
        }

        synchronized void release() {
            isReleased = true;
            passOn();
        }

        @Override
        public synchronized void warn(Place place, String reason, String remedy) {
            said.add(() -> reporter.warn(place, reason, remedy));
            passOn();
        }

        @Override
        public synchronized void note(String sentence) {
            said.add(() -> reporter.note(sentence));
            passOn();
        }

        @Override
        public synchronized void expectBytes(long count) {
            expectedBytes += count;
            passOn();
        }

        @Override
        public synchronized void readBytes(long count) {
            bytes += count;
            passOn();
        }

        @Override
        public synchronized void addRows(long count) {
            rows += count;
            passOn();
        }

        private void passOn() {
            if (isReleased) {
                said.forEach(Runnable::run);
                said.clear();
                reporter.expectBytes(expectedBytes);
                reporter.readBytes(bytes);
                reporter.addRows(rows);
                expectedBytes = 0;
                bytes = 0;
                rows = 0;
            }
        }
    }
}
