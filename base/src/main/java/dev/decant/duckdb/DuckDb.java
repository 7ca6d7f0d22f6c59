package dev.decant.duckdb;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.memory.MemoryBound;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import java.io.Closeable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory DuckDB that works in UTC, keeps row order and downloads nothing. Its methods report
 * failures as {@link DecantException}s. One thread uses it at a time.
 *
 * <p>Results are not streamed, because the driver ends a streamed result in silence when the query fails midway.
 * {@link DuckChunks} streams them safely.
 */
public final class DuckDb implements AutoCloseable {
    /** Leaves room under 1 GB for the JVM, and for what DuckDB does not count. */
    private static final int LOADING_MEGABYTES = 512;

    /** With less than this for each thread, DuckDB runs out of memory before it can spill. */
    private static final int THREAD_MEGABYTES = 128;

    private static final String PRIVATE = "jdbc:duckdb:";

    /** Those that are open and may take much memory, each with the thread that opened it. */
    private static final Map<DuckDb, Thread> OPENERS = new ConcurrentHashMap<>();

    private static final ThreadLocal<Integer> OWN_LIMIT = ThreadLocal.withInitial(() -> LOADING_MEGABYTES);

    /** One that was opened before it was asked for. */
    private static @Nullable DuckDb ahead;

    private static final AtomicLong CATALOGS = new AtomicLong();

    private final Connection connection;
    private final @Nullable Scratch spill;

    /** The catalog of its own that it has in a shared database. */
    private @Nullable String catalog;

    private final Object closing = new Object();
    private boolean isClosed;

    /** Makes something of the current row of a result. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private DuckDb(String url, Properties settings, @Nullable Scratch spill) {
        this.spill = spill;
        settings.setProperty(
                "temp_directory", spill == null ? "" : spill.folder().toString());
        settings.setProperty("enable_external_file_cache", "false");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("preserve_insertion_order", "true");
        try {
            connection = new DuckDBDriver().connect(url, settings);
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
        execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'");
        Cancellation.adopt(this);
    }

    private DuckDb(Connection connection) {
        this.connection = connection;
        spill = null;
    }

    /** Opens one for the work of a load, which spills to disk rather than take the process past 1 GB. */
    public static DuckDb open() {
        makeRoom();
        return openWithin(OWN_LIMIT.get());
    }

    /** Until it is closed, those that this thread {@linkplain #open opens} spill at half as much. */
    public static Closeable halveMemory() {
        OWN_LIMIT.set(LOADING_MEGABYTES / 2);
        return OWN_LIMIT::remove;
    }

    /** Opens one for users' queries, with all the memory that the process can spare. */
    public static synchronized DuckDb openForQueries() {
        makeRoom();
        DuckDb ready = ahead;
        ahead = null;
        return ready != null ? ready : openWithin(Long.MAX_VALUE);
    }

    private static void makeRoom() {
        if (!MemoryBound.isRoomy()) {
            MemoryBound.ofProcess().makeRoomForSql();
        }
    }

    /** Threads share the memory for SQL. Those of one thread take turns, so each of them may have its whole share. */
    private static DuckDb openWithin(long mostMegabytes) {
        Set<Thread> users = new HashSet<>(OPENERS.values());
        users.removeIf(user -> !user.isAlive());
        users.add(Thread.currentThread());
        long megabytes = MemoryBound.isRoomy() && users.size() == 1
                ? mostMegabytes
                : Math.min(mostMegabytes, MemoryBound.ofProcess().forSql() / MemoryBound.MIB / users.size());
        Properties settings = new Properties();
        if (megabytes < Long.MAX_VALUE) {
            long threads = Math.min(Runtime.getRuntime().availableProcessors(), megabytes / THREAD_MEGABYTES);
            settings.setProperty("memory_limit", megabytes + "MiB");
            settings.setProperty("threads", Long.toString(Math.max(1, threads)));
        }
        DuckDb duck = new DuckDb(PRIVATE, settings, Scratch.create());
        OPENERS.put(duck, Thread.currentThread());
        return duck;
    }

    /** Makes the next {@link #openForQueries} immediate. */
    public static synchronized void openAhead() {
        ahead = openForQueries();
    }

    /** Connects to the one that the process keeps for reading files through, so that each file starts quickly. */
    public static DuckDb openForScans() {
        Properties settings = new Properties();
        settings.setProperty(DuckDBDriver.JDBC_PIN_DB, "true");
        settings.setProperty("threads", "1");
        return new DuckDb("jdbc:duckdb:memory:scans", settings, null);
    }

    /** Connects the calling thread to the same database. What it creates there is its own, and goes when it is closed. */
    public DuckDb connectAgain() {
        DuckDb again = new DuckDb(duplicate());
        String name = "connection_" + CATALOGS.incrementAndGet();
        again.execute("ATTACH ':memory:' AS " + name + "; USE " + name);
        again.catalog = name;
        OPENERS.put(again, Thread.currentThread());
        Cancellation.adopt(again);
        return again;
    }

    private Connection duplicate() {
        try {
            return connection.unwrap(DuckDBConnection.class).duplicate();
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }

    /** For what the methods here do not cover; {@link DuckErrors} explains its failures. */
    public Connection connection() {
        return connection;
    }

    /** Runs statements, and gives the number of rows that the last one changed or copied. */
    public long execute(String sql, Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.execute();
            return statement.getLargeUpdateCount();
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }

    /** Reads a small result whole. */
    public <T> List<T> list(String query, RowReader<T> reader, Object... parameters) {
        try (PreparedStatement statement = prepare(query, parameters);
                ResultSet result = statement.executeQuery()) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }

    /** The one number that a query gives. */
    public long count(String query, Object... parameters) {
        return list(query, row -> row.getLong(1), parameters).get(0);
    }

    /** The columns of a query, which is not run. */
    public Schema describe(String query, Object... parameters) {
        return new Schema(list(
                "DESCRIBE " + query, row -> Column.of(row.getString(1), ColumnType.of(row.getString(2))), parameters));
    }

    /** For another thread: makes the statement that is running fail, if there is one. Later ones run as usual. */
    public void interrupt() {
        synchronized (closing) {
            if (!isClosed) {
                DriverInternals.interrupt(connection);
            }
        }
    }

    @Override
    public void close() {
        synchronized (closing) {
            isClosed = true;
        }
        OPENERS.remove(this);
        try (spill;
                connection) {
            if (catalog != null) {
                execute("USE memory; DETACH " + catalog);
            }
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }

    PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
        return statement;
    }
}
