package dev.decant.query;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.Cancellation;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.memory.MemoryBound;
import dev.decant.scratch.Scratch;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * Temporary copies of the large tables that a server queries again and again. DuckDB keeps its own format in memory, and
 * reads it twice as fast as Parquet. A copy is of one commit, and is made in the background; no query waits for it.
 */
public final class TableCopies implements AutoCloseable {
    /** Selects the rows of a copy. */
    static final String ROWS = "FROM copied.rows";

    private static final long FEWEST_ROWS = 1_000_000;
    private static final long MOST_BYTES = 256 * MemoryBound.MIB;
    private static final int MOST_COPIES = 2;

    /** The queries that ask for a copy get the cores first. */
    private static final Duration DELAY = Duration.ofSeconds(1);

    private static final Duration KEPT_UNREAD = Duration.ofMinutes(10);

    /** After a copy the thread rests this many times as long, so that steady commits cannot keep it busy. */
    private static final int REST = 5;

    private final Warehouse warehouse;
    private final Map<TableName, Copy> copies = new HashMap<>();
    private final ScheduledExecutorService copier = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "decant-copies");
        thread.setDaemon(true);
        return thread;
    });

    /** A connection on which {@link #ROWS} are those of the table. It stays valid if the copy is dropped meanwhile. */
    record Reading(TableName table, DuckDb duck) {}

    private static final class Copy {
        final String identity;
        final Cancellation cancellation = new Cancellation();
        final Scratch scratch = Scratch.create();
        long lastRead = System.nanoTime();

        /** Null until it is made, and for ever if it cannot be. */
        @Nullable
        DuckDb duck;

        Copy(String identity) {
            this.identity = identity;
        }

        void drop() {
            cancellation.cancel();
            if (duck != null) {
                duck.close();
            }
            scratch.close();
        }
    }

    public TableCopies(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** The copy of the largest table that a query reads, if it is ready. If there is none, one is begun. */
    synchronized Optional<Reading> open(Query query, List<StoredTable> tables) {
        Select select = query.select();
        // These change settings or define functions, which all who read a copy would share.
        if (!query.options().isLocal()
                || query.options().isGoogleSql()
                || select.hasSetUp()
                || select.readsFiles(tables.stream().map(StoredTable::name).toList())) {
            return Optional.empty();
        }
        return tables.stream()
                .filter(table -> select.tables().contains(table.name()) && table.rows() >= FEWEST_ROWS)
                .max(Comparator.comparingLong(StoredTable::rows))
                .flatMap(this::open);
    }

    private Optional<Reading> open(StoredTable table) {
        Copy copy = copies.get(table.name());
        if (copy != null && copy.identity.equals(table.identity())) {
            copy.lastRead = System.nanoTime();
            return Optional.ofNullable(copy.duck).map(duck -> new Reading(table.name(), duck.connectAgain()));
        }
        if (copy != null) {
            copies.remove(table.name());
            copy.drop();
        }
        long bytes =
                table.files().stream().mapToLong(file -> file.toFile().length()).sum();
        boolean fits = bytes <= MOST_BYTES && 2 * MOST_BYTES <= memoryOfOne() && copies.size() < MOST_COPIES;
        if (fits && !copier.isShutdown()) {
            Copy next = new Copy(table.identity());
            copies.put(table.name(), next);
            later(DELAY, () -> make(table.name(), next));
            later(KEPT_UNREAD, () -> dropIfUnread(table.name(), next));
        }
        return Optional.empty();
    }

    /** For a copy and the queries that read it. All copies together leave half to loads and other queries. */
    private static long memoryOfOne() {
        return MemoryBound.ofProcess().forSql() / (2 * MOST_COPIES);
    }

    private void make(TableName name, Copy copy) {
        long started = System.nanoTime();
        try {
            copy.cancellation.run(() -> read(name, copy)).ifPresent(duck -> keep(name, copy, duck));
        } catch (IOException | UncheckedIOException | DecantException unneeded) {
            // Queries go on reading the files, and report whatever is wrong with those.
        }
        try {
            NANOSECONDS.sleep(REST * (System.nanoTime() - started));
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** Nothing if the table is no longer at that commit. A file, unlike memory, is compressed as it is written. */
    private Optional<DuckDb> read(TableName name, Copy copy) throws IOException {
        try (Snapshot snapshot = warehouse.snapshot(name::equals)) {
            StoredTable table = snapshot.table(name).orElse(StoredTable.absent(name));
            if (!table.identity().equals(copy.identity)) {
                return Optional.empty();
            }
            String file = Sql.literal(copy.scratch.folder().resolve("copy.db").toString());
            DuckDb duck = DuckDb.open();
            try {
                duck.execute("PRAGMA disable_checkpoint_on_shutdown; ATTACH " + file + " AS copied");
                duck.execute("CREATE TABLE copied.rows AS FROM " + Sql.readParquet(table.files()));
                duck.execute("RESET threads; SET memory_limit = '" + memoryOfOne() + " bytes'");
                return Optional.of(duck);
            } catch (DecantException failure) {
                duck.close();
                copy.scratch.close();
                throw failure;
            }
        }
    }

    private synchronized void keep(TableName name, Copy copy, DuckDb duck) {
        if (copy.equals(copies.get(name))) {
            copy.duck = duck;
        } else {
            duck.close();
        }
    }

    private synchronized void dropIfUnread(TableName name, Copy copy) {
        Duration left = KEPT_UNREAD.minusNanos(System.nanoTime() - copy.lastRead);
        if (!left.isNegative() && !copier.isShutdown()) {
            later(left, () -> dropIfUnread(name, copy));
        } else if (copies.remove(name, copy)) {
            copy.drop();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on a copy.
    private void later(Duration delay, Runnable work) {
        copier.schedule(work, delay.toMillis(), MILLISECONDS);
    }

    @Override
    public synchronized void close() {
        copier.shutdownNow();
        copies.values().forEach(Copy::drop);
        copies.clear();
    }
}
