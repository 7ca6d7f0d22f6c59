package dev.decant.connectors.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.schema.ColumnType;
import dev.decant.source.database.JdbcDatabase;
import dev.decant.source.database.ReadRequest;
import dev.decant.source.database.Relation;
import dev.decant.source.database.Watermark;
import dev.decant.source.database.WatermarkLimit;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractWriter;
import dev.decant.source.extract.ValueEncoding;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.mariadb.jdbc.Driver;

/** A database on a MySQL or MariaDB server. */
final class MysqlDatabase extends JdbcDatabase {
    private static final int UNSIGNED_DIGITS = 20;
    private static final List<Integer> DENIALS = List.of(1044, 1142, 1143);

    private static final String WIDENED = " + 0e0";

    private final Address address;

    MysqlDatabase(Address address) {
        this.address = address;
    }

    @Override
    public String name() {
        return address.name();
    }

    @Override
    public List<Relation> relations() {
        return rows("""
                        SELECT table_name, table_type FROM information_schema.tables
                        WHERE table_schema = database() AND table_type <> 'SEQUENCE' ORDER BY 1""").stream()
                .map(row -> new Relation(
                        row.get(0),
                        quoted(row.get(0)),
                        row.get(1).contains("VIEW") ? Relation.Kind.VIEW : Relation.Kind.TABLE))
                .toList();
    }

    @Override
    public List<String> primaryKey(Relation table) {
        // The fifth column is the name. Unlike information_schema, this needs no privilege beyond SELECT.
        return rows("SHOW KEYS FROM " + table.sql() + " WHERE Key_name = 'PRIMARY'").stream()
                .map(row -> row.get(4))
                .toList();
    }

    @Override
    protected Connection connect() throws SQLException {
        return connect("REPEATABLE READ");
    }

    private Connection connect(String isolation) throws SQLException {
        // The driver would print each error to the terminal as well.
        System.setProperty("mariadb.logging.disable", "true");
        Connection connection = requireNonNull(new Driver().connect(address.url(), address.settings()));
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "SET time_zone = '+00:00', net_write_timeout = 3600, sql_select_limit = 18446744073709551615");
            statement.execute("SET SESSION TRANSACTION ISOLATION LEVEL " + isolation + ", READ ONLY");
            statement.execute("START TRANSACTION");
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }

    @Override
    protected Selected describe(ResultSetMetaData columns, int number, boolean isSince) throws SQLException {
        String name = columns.getColumnLabel(number);
        String column = quoted(name);
        String spelled = "CAST(" + column + " AS CHAR)";
        String type = columns.getColumnTypeName(number).toUpperCase(Locale.ROOT);
        ExtractColumn unsigned = ExtractColumn.ofDecimals(name, ValueEncoding.DIGITS, UNSIGNED_DIGITS, 0);
        ExtractColumn integers = new ExtractColumn(name, ValueEncoding.INTEGER, ColumnType.BIGINT);
        return switch (type.replace(" UNSIGNED", "")) {
            case "TINYINT", "SMALLINT", "MEDIUMINT", "INTEGER", "INT", "BOOLEAN" -> new Selected(integers, column);
            case "BIGINT" ->
                columns.isSigned(number) ? new Selected(integers, column) : new Selected(unsigned, spelled);
            case "YEAR" -> new Selected(integers, column + " + 0");
            case "BIT" ->
                columns.getPrecision(number) < Long.SIZE
                        ? new Selected(integers, "CAST(" + column + " AS UNSIGNED)")
                        : new Selected(unsigned, "CAST(CAST(" + column + " AS UNSIGNED) AS CHAR)");
            // As itself, a float is sent with six digits, and a DOUBLE(10,2) with two decimals.
            case "FLOAT" ->
                new Selected(new ExtractColumn(name, ValueEncoding.SINGLE, ColumnType.DOUBLE), column + WIDENED);
            case "DOUBLE" ->
                new Selected(new ExtractColumn(name, ValueEncoding.FLOAT, ColumnType.DOUBLE), column + WIDENED);
            case "DECIMAL" ->
                new Selected(
                        ExtractColumn.ofDecimals(
                                name, ValueEncoding.DIGITS, columns.getPrecision(number), columns.getScale(number)),
                        column);
            case "DATE" -> new Selected(new ExtractColumn(name, ValueEncoding.ISO, ColumnType.DATE), column);
            case "TIME" -> new Selected(new ExtractColumn(name, ValueEncoding.ISO, ColumnType.TIME), column);
            case "DATETIME" -> new Selected(new ExtractColumn(name, ValueEncoding.ISO, ColumnType.TIMESTAMP), column);
            case "TIMESTAMP" ->
                new Selected(new ExtractColumn(name, ValueEncoding.ISO, ColumnType.TIMESTAMPTZ), column);
            case "JSON" -> new Selected(new ExtractColumn(name, ValueEncoding.JSON, ColumnType.JSON), spelled);
            default ->
                switch (columns.getColumnType(number)) {
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                        new Selected(new ExtractColumn(name, ValueEncoding.BYTES, ExtractWriter.BLOB), column);
                    case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR ->
                        new Selected(new ExtractColumn(name, ValueEncoding.TEXT, ColumnType.TEXT), column);
                    default -> new Selected(new ExtractColumn(name, ValueEncoding.TEXT, ColumnType.TEXT), spelled);
                };
        };
    }

    @Override
    protected void copy(ResultSet result, ExtractWriter writer) throws SQLException, IOException {
        TextRows.copy(result, writer.columns(), writer);
    }

    @Override
    protected String where(ReadRequest read, List<ExtractColumn> columns) {
        int since = read.sinceIn(columns);
        if (since < 0) {
            return "";
        }
        String column = quoted(columns.get(since).name());
        String where = read.where(column, columns);
        // A zero date stands for none, so its row is read as one with a null is.
        return where.isEmpty() || !columns.get(since).type().isTemporal() ? where : where + " OR " + column + " = 0";
    }

    /**
     * A user who may only read cannot list the open transactions, but can see what they have written. The mark stays at
     * the lowest value of the rows that a dirty read finds and the snapshot lacks.
     */
    @Override
    protected WatermarkLimit horizon(Connection snapshot, ReadRequest read, List<ExtractColumn> columns)
            throws SQLException {
        String name = columns.get(read.sinceIn(columns)).name();
        Watermark floor = read.floors().apply(columns);
        // A row that is followed by its key is no news when it changes.
        boolean isKey = read.relation().kind() == Relation.Kind.TABLE
                && primaryKey(read.relation()).equals(List.of(name));
        String versions = "SELECT CAST(%1$s AS CHAR), %2$s FROM %3$s WHERE %1$s %4$s ORDER BY %1$s%5$s"
                .formatted(
                        quoted(name),
                        isKey ? "0" : checksumOf(columns),
                        read.relation().sql(),
                        floor == null ? "IS NOT NULL" : ">= " + floor.sql(),
                        isKey ? "" : ", 2");
        try (Connection dirty = connect("READ UNCOMMITTED");
                ResultSet seen = stream(snapshot, versions);
                ResultSet written = stream(dirty, versions)) {
            for (boolean hasSeen = seen.next(); written.next(); hasSeen = seen.next()) {
                while (hasSeen && compare(seen, written) < 0) {
                    hasSeen = seen.next();
                }
                if (!hasSeen || compare(seen, written) > 0) {
                    return WatermarkLimit.at(written.getString(1));
                }
            }
            return WatermarkLimit.OPEN;
        }
    }

    /** Geometries, which are among the bytes, have no checksum. */
    private static String checksumOf(List<ExtractColumn> columns) {
        return columns.stream()
                .filter(column -> column.wire() != ValueEncoding.BYTES)
                .map(column -> "IFNULL(CRC32(" + quoted(column.name()) + "), '')")
                .collect(joining(", ", "CRC32(CONCAT_WS(',', ", "))"));
    }

    /** Orders two rows of a value and a checksum. A zero date is no mark, and comes first. */
    private static int compare(ResultSet one, ResultSet other) throws SQLException {
        String first = one.getString(1);
        String second = other.getString(1);
        return first.equals(second)
                ? Long.compare(one.getLong(2), other.getLong(2))
                : Comparator.nullsFirst(Watermark::compareTo)
                        .compare(Watermark.tryParse(first), Watermark.tryParse(second));
    }

    @Override
    protected DecantException explain(Place place, SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "08000");
        String reason = String.valueOf(failure.getMessage())
                .replaceFirst("^\\(conn=-?\\d+\\) ", "")
                .replace('\n', ' ');
        Failure kind = Failure.SERVICE;
        String remedy = "check the address and that the server is up, and run again";
        if (reason.contains("SSL") || reason.contains("certificate")) {
            remedy =
                    "add ssl-ca=FILE to the address, with the certificate of the server's authority; or on a network that"
                            + " you trust, ssl-mode=DISABLED";
        } else if (DENIALS.contains(failure.getErrorCode())) {
            remedy = "have SELECT granted, or connect as another user";
        } else if (state.startsWith("28")) {
            remedy = "check the user, and give its password in MYSQL_PWD";
        } else if (state.matches("(42|22|25).*")) {
            kind = Failure.USAGE;
            remedy = "check the database's name, and the --query if there is one; it can only read";
        }
        return new DecantException(kind, place, reason, remedy, failure);
    }

    private static String quoted(String name) {
        return '`' + name.replace("`", "``") + '`';
    }
}
