package dev.decant.warehouse;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/**
 * A connection to the catalog's file, whose failures are {@link DecantException}s. It uses a rollback journal, not a
 * write-ahead log: a reader then writes nothing, and no commit can land while it reads.
 */
final class Sqlite implements AutoCloseable {
    private static final int PATIENCE_MILLISECONDS = 120_000;

    private final Path file;
    private final Connection connection;

    /** Makes something of the current row of a result. */
    @FunctionalInterface
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Does the slow part of the first connection. */
    static void warmUp() {
        // The driver looks through its temporary folder for copies of its library, though it makes none if given one.
        String library = System.getProperty("org.sqlite.lib.path");
        if (library != null) {
            System.setProperty("org.sqlite.tmpdir", library);
        }
        try (Connection memory = new SQLiteConfig().createConnection("jdbc:sqlite::memory:");
                PreparedStatement statement = memory.prepareStatement("SELECT 1")) {
            statement.executeQuery().close();
        } catch (SQLException ignored) {
            // The first real connection will say what is wrong.
        }
    }

    Sqlite(Path file, boolean create) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(PATIENCE_MILLISECONDS);
        config.setGetGeneratedKeys(false);
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        try {
            // Not through DriverManager, which would start every driver on the class path.
            connection = config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    void execute(String sql, Object... parameters) {
        executeForEach(sql, List.of(List.of(parameters)));
    }

    void executeForEach(String sql, List<List<Object>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            if (rows.size() == 1) {
                // A batch would refuse a statement that gives rows, as a pragma may.
                bind(statement, rows.get(0));
                statement.execute();
                return;
            }
            for (List<Object> row : rows) {
                bind(statement, row);
                statement.addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    <T> List<T> list(String query, RowReader<T> reader, Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            bind(statement, List.of(parameters));
            List<T> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** The number that a query gives; zero if it gives no row. */
    long number(String query, Object... parameters) {
        List<Long> rows = list(query, row -> row.getLong(1), parameters);
        return rows.isEmpty() ? 0 : rows.get(0);
    }

    /** Makes the statements of {@code work} durable together, or not at all. */
    void write(Runnable work) {
        // FULL would let a power cut bring the journal back, and undo a commit whose retired parts are gone.
        execute("PRAGMA synchronous = EXTRA");
        execute("BEGIN IMMEDIATE");
        try {
            work.run();
            execute("COMMIT");
        } catch (RuntimeException e) {
            try {
                execute("ROLLBACK");
            } catch (DecantException alreadyRolledBack) {
                e.addSuppressed(alreadyRolledBack);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    private static void bind(PreparedStatement statement, List<Object> parameters) throws SQLException {
        for (int index = 0; index < parameters.size(); index++) {
            statement.setObject(index + 1, parameters.get(index));
        }
    }

    private DecantException explain(SQLException error) {
        Place place = Place.of(file.toString());
        int code = error.getErrorCode() & 0xFF;
        if (code == SQLiteErrorCode.SQLITE_CORRUPT.code || code == SQLiteErrorCode.SQLITE_NOTADB.code) {
            return new DecantException(Failure.USAGE, place, "the catalog is damaged", Catalog.RESTORE, error);
        }
        return new DecantException(
                Failure.SERVICE,
                place,
                "the catalog cannot be used: " + error.getMessage(),
                "check the disk's free space, that you may write here, and that no other program has the file open",
                error);
    }
}
