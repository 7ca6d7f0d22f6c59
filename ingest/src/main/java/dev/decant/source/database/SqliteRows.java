package dev.decant.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.Utf8;
import dev.decant.source.extract.ExtractWriter;
import dev.decant.source.extract.RowBuffer;
import dev.decant.source.extract.ValueEncoding;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;

/** Takes the rows of a result through the driver's binding of SQLite's own functions, at a third of JDBC's cost. */
final class SqliteRows {
    private final DB sqlite;
    private final long statement;
    private final boolean isUtf8;
    private final RowBuffer rows = new RowBuffer();

    private SqliteRows(DB sqlite, long statement, boolean isUtf8) {
        this.sqlite = sqlite;
        this.statement = statement;
        this.isUtf8 = isUtf8;
    }

    static void copy(ResultSet result, int columns, ExtractWriter writer) throws SQLException, IOException {
        boolean isUtf8 = isUtf8(result.getStatement().getConnection());
        if (result.next()) {
            CoreStatement statement = (CoreStatement) result.getStatement();
            long pointer = statement.pointer.safeRunLong((sqlite, address) -> address);
            new SqliteRows(statement.getDatabase(), pointer, isUtf8).copy(columns, writer);
        }
    }

    private static boolean isUtf8(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet encoding = statement.executeQuery("PRAGMA encoding")) {
            return encoding.next() && encoding.getString(1).equals("UTF-8");
        }
    }

    private void copy(int columns, ExtractWriter writer) throws SQLException, IOException {
        int status = Codes.SQLITE_ROW;
        for (; status == Codes.SQLITE_ROW; status = sqlite.step(statement)) {
            copyRow(columns);
            writer.writeIfFull(rows);
        }
        if (status != Codes.SQLITE_DONE) {
            sqlite.throwex(status);
        }
        writer.write(rows);
    }

    private void copyRow(int columns) throws SQLException {
        rows.addRow();
        for (int column = 0; column < columns; column++) {
            switch (sqlite.column_type(statement, column)) {
                case Codes.SQLITE_INTEGER ->
                    rows.addTagged(ValueEncoding.INTEGER_TAG, sqlite.column_long(statement, column));
                case Codes.SQLITE_FLOAT ->
                    rows.addTagged(
                            ValueEncoding.FLOAT_TAG,
                            Double.doubleToRawLongBits(sqlite.column_double(statement, column)));
                case Codes.SQLITE_TEXT -> copyText(column);
                case Codes.SQLITE_BLOB ->
                    rows.addTagged(ValueEncoding.BYTES_TAG, sqlite.column_blob(statement, column));
                default -> rows.addNull();
            }
        }
    }

    /** SQLite lets any bytes be stored as text. */
    private void copyText(int column) throws SQLException {
        byte[] text = isUtf8
                ? sqlite.column_blob(statement, column)
                : sqlite.column_text(statement, column).getBytes(UTF_8);
        rows.addTagged(
                Utf8.firstInvalid(text, 0, text.length) < 0 ? ValueEncoding.TEXT_TAG : ValueEncoding.BYTES_TAG, text);
    }
}
