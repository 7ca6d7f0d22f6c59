package dev.decant.source.database;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractFile;
import dev.decant.source.extract.ExtractWriter;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A database whose rows come through its JDBC driver. */
public abstract class JdbcDatabase implements Database {
    /**
     * A column of the source.
     *
     * @param select the SQL that gives its values in a form that loses nothing
     */
    public record Selected(ExtractColumn column, String select) {}

    /** Opens a connection whose statements all see one snapshot. */
    protected abstract Connection connect() throws SQLException;

    protected abstract Selected describe(ResultSetMetaData columns, int number, boolean isSince) throws SQLException;

    /** Writes all the rows of a result. */
    protected abstract void copy(ResultSet result, ExtractWriter writer) throws SQLException, IOException;

    /** The {@code WHERE} clause of a read; empty for none. */
    protected abstract String where(ReadRequest read, List<ExtractColumn> columns);

    protected abstract WatermarkLimit horizon(Connection snapshot, ReadRequest read, List<ExtractColumn> columns)
            throws SQLException;

    protected abstract DecantException explain(Place place, SQLException failure);

    @Override
    public final WatermarkLimit read(ReadRequest read, Reporter reporter) throws IOException {
        try (Connection connection = connect()) {
            List<Selected> columns = describe(connection, read);
            List<ExtractColumn> described =
                    columns.stream().map(Selected::column).toList();
            String from = " FROM " + read.relation().sql();
            extract(connection, columns, from + where(read, described), read.rows(), read.place(), reporter);
            if (!read.key().isEmpty()) {
                List<Selected> key =
                        read.keyIn(described).stream().map(columns::get).toList();
                extract(connection, key, from, read.keys(), read.place(), Reporter.SILENT);
            }
            return read.since() == null ? WatermarkLimit.OPEN : horizon(connection, read, described);
        } catch (SQLException failure) {
            throw explain(read.place(), failure);
        }
    }

    /** Reads a small result whole, as text. */
    protected final List<List<String>> rows(String query, String... parameters) {
        try (Connection connection = connect();
                PreparedStatement statement = connection.prepareStatement(query)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setString(index + 1, parameters[index]);
            }
            List<List<String>> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int number = 1; number <= result.getMetaData().getColumnCount(); number++) {
                        row.add(result.getString(number));
                    }
                    rows.add(row);
                }
            }
            return rows;
        } catch (SQLException failure) {
            throw explain(Place.of(name()), failure);
        }
    }

    /** Starts a query whose rows are not held in memory. Closing the connection ends it. */
    protected static ResultSet stream(Connection connection, String query) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        // The rows of a batch may each be large.
        statement.setFetchSize(16);
        return statement.executeQuery(query);
    }

    private List<Selected> describe(Connection connection, ReadRequest read) throws SQLException {
        try (ResultSet none =
                stream(connection, "SELECT * FROM " + read.relation().sql() + " LIMIT 0")) {
            ResultSetMetaData described = none.getMetaData();
            List<String> names = new ArrayList<>();
            for (int number = 1; number <= described.getColumnCount(); number++) {
                names.add(described.getColumnLabel(number));
            }
            int since = read.since() == null ? -1 : read.positionOf(read.since(), "--since", names);
            List<Selected> columns = new ArrayList<>();
            for (int index = 0; index < names.size(); index++) {
                columns.add(describe(described, index + 1, index == since));
            }
            return columns;
        }
    }

    private void extract(
            Connection connection,
            List<Selected> columns,
            String from,
            ExtractFile file,
            Place place,
            Reporter reporter)
            throws SQLException, IOException {
        StringJoiner select = new StringJoiner(", ", "SELECT ", from);
        columns.forEach(column -> select.add(column.select()));
        try (ExtractWriter writer = new ExtractWriter(
                        file, columns.stream().map(Selected::column).toList());
                ResultSet result = stream(connection, select.toString())) {
            copy(result, writer);
            writer.finish(place, reporter);
        }
    }
}
