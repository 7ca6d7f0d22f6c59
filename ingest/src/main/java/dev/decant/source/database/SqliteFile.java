package dev.decant.source.database;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.schema.ColumnType;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractWriter;
import dev.decant.source.extract.ValueEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A SQLite database. Any of its columns may hold values of any type, so the values settle the column's. */
public final class SqliteFile extends JdbcDatabase {
    private static final byte[] SIGNATURE = "SQLite format 3\0".getBytes(US_ASCII);
    private static final int PATIENCE_MILLISECONDS = 60_000;
    private static final BigDecimal DAY_MICROS = BigDecimal.valueOf(86_400_000_000L);

    /** To close a file drops all the locks that the process has on it, and would let a writer into another table's read. */
    private static final Map<Connection, Path> OPEN = new HashMap<>();

    private final String name;
    private final Path file;

    public SqliteFile(String name, Path file) {
        this.name = name;
        this.file = file;
    }

    /** Whether a file begins as a database does. */
    public static boolean hasSignature(Path file) {
        try {
            Path real = file.toRealPath();
            synchronized (OPEN) {
                OPEN.keySet().removeIf(SqliteFile::isClosed);
                if (OPEN.containsValue(real)) {
                    return true;
                }
                try (InputStream head = Files.newInputStream(file)) {
                    return Arrays.equals(head.readNBytes(SIGNATURE.length), SIGNATURE);
                }
            }
        } catch (IOException leftToFetching) {
            return false;
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Relation> relations() {
        return rows("""
                        SELECT name, type FROM pragma_table_list
                        WHERE schema = 'main' AND type <> 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY name""").stream()
                .map(row -> new Relation(
                        row.get(0),
                        quoted(row.get(0)),
                        row.get(1).equals("table") ? Relation.Kind.TABLE : Relation.Kind.VIEW))
                .toList();
    }

    @Override
    public List<String> primaryKey(Relation table) {
        return rows("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table.name()).stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Override
    protected Connection connect() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        config.setBusyTimeout(PATIENCE_MILLISECONDS);
        Connection connection =
                config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
        synchronized (OPEN) {
            OPEN.keySet().removeIf(SqliteFile::isClosed);
            OPEN.put(connection, realPath());
        }
        connection.setAutoCommit(false);
        return connection;
    }

    private Path realPath() throws SQLException {
        try {
            return file.toRealPath();
        } catch (IOException gone) {
            throw new SQLException("the file is gone", gone);
        }
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException unusable) {
            return true;
        }
    }

    @Override
    protected Selected describe(ResultSetMetaData columns, int number, boolean isSince) throws SQLException {
        String label = columns.getColumnLabel(number);
        String declared = columns.getColumnTypeName(number).toUpperCase(Locale.ROOT);
        boolean isTime = isSince || declared.contains("DATE") || declared.contains("TIME");
        return new Selected(
                isTime
                        ? new ExtractColumn(label, ValueEncoding.TAGGED_TIME, ColumnType.UNKNOWN)
                        : new ExtractColumn(label, ValueEncoding.TAGGED, affinityOf(declared)),
                quoted(label));
    }

    @Override
    protected void copy(ResultSet result, ExtractWriter writer) throws SQLException, IOException {
        SqliteRows.copy(result, writer.columns().size(), writer);
    }

    @Override
    protected String where(ReadRequest read, List<ExtractColumn> columns) {
        Watermark floor = read.floors().apply(columns);
        if (floor == null || read.since() == null) {
            return "";
        }
        List<String> names = columns.stream().map(ExtractColumn::name).toList();
        String column = quoted(names.get(read.positionOf(read.since(), "--since", names)));
        if (!floor.isTime()) {
            return read.where(column, columns);
        }
        // Texts with a T or an offset do not sort as their times do, but an index can still narrow them to a day. What
        // is no time is read too, so that it is refused rather than passed over.
        String day =
                new Watermark(ColumnType.DATE, floor.value()).minus(DAY_MICROS).sql();
        return " WHERE (%1$s >= %2$s AND julianday(%1$s) < julianday(%3$s) IS NOT TRUE) OR %1$s < '0000-' OR %1$s IS NULL"
                .formatted(column, day, floor.sql());
    }

    /** It has one writer at a time, so no row is committed behind another. */
    @Override
    protected WatermarkLimit horizon(Connection snapshot, ReadRequest read, List<ExtractColumn> columns) {
        return WatermarkLimit.OPEN;
    }

    @Override
    protected DecantException explain(Place place, SQLException failure) {
        return new DecantException(
                Failure.BAD_DATA,
                place,
                String.valueOf(failure.getMessage()).replaceFirst("^\\[\\w+] ", ""),
                "check the --query, if there is one, and that sqlite3 can read the file",
                failure);
    }

    /** For a column with no values. */
    private static ColumnType affinityOf(String declared) {
        if (declared.contains("INT")) {
            return ColumnType.BIGINT;
        } else if (declared.matches(".*(CHAR|CLOB|TEXT).*")) {
            return ColumnType.TEXT;
        } else if (declared.contains("BLOB")) {
            return ExtractWriter.BLOB;
        }
        return declared.matches(".*(REAL|FLOA|DOUB).*") ? ColumnType.DOUBLE : ColumnType.UNKNOWN;
    }

    /** In double quotes, an unknown name would be a text. */
    private static String quoted(String name) {
        return '`' + name.replace("`", "``") + '`';
    }
}
