package dev.decant.connectors.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.source.http.Network;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A connection with one open transaction. Its methods report failures as {@link DecantException}s. */
final class Session implements AutoCloseable {
    /** Text forms are exact and the same everywhere, and a statement sees what was committed before it. */
    private static final String START = """
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL TimeZone = 'UTC';
            SET LOCAL extra_float_digits = 3; SET LOCAL idle_in_transaction_session_timeout = 0""";

    final Address address;
    private final Connection connection;
    private @Nullable RowStream rowStream;

    Session(Address address) {
        this.address = address;
        try {
            Connection opened = new Driver().connect(address.url(), address.settings());
            if (opened == null) {
                throw DecantException.usage(address.place(), "it is no address", "check its host and port");
            }
            connection = opened;
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw explain(e);
        }
        execute(START);
    }

    /** Gives the number of rows that the statement has changed. */
    long execute(String sql, String... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.execute();
            return statement.getLargeUpdateCount();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Reads a small result whole, with nulls as empty text. */
    List<List<String>> rows(String query, String... parameters) {
        try (PreparedStatement statement = prepare(query, parameters);
                ResultSet result = statement.executeQuery()) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(requireNonNullElse(result.getString(column), ""));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** The first value of a query; empty if it is null, or there is none. */
    String value(String query, String... parameters) {
        List<List<String>> rows = rows(query, parameters);
        return rows.isEmpty() ? "" : rows.get(0).get(0);
    }

    boolean has(String table) {
        return !value("SELECT to_regclass(?)", table).isEmpty();
    }

    /** Takes a lock until the transaction ends. */
    void lock(String name, Runnable beforeWaiting) {
        String key = "(CAST(CAST('x' || md5(?) AS bit(64)) AS bigint))";
        if (!value("SELECT pg_try_advisory_xact_lock" + key, "decant " + name).equals("t")) {
            beforeWaiting.run();
            execute("SELECT pg_advisory_xact_lock" + key, "decant " + name);
        }
    }

    /** For SQL in which a question mark is no parameter. */
    Statement statement() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        return statement;
    }

    RowStream rowStream() throws SQLException {
        rowStream = rowStream != null ? rowStream : new RowStream(connection);
        return rowStream;
    }

    CopyManager copies() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    void commitAndGoOn() {
        commit();
        execute(START);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    DecantException explain(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "08000");
        String reason = String.valueOf(failure.getMessage()).replaceFirst("\\. Check that .*|\\.$", "");
        ServerErrorMessage server = failure instanceof PSQLException own ? own.getServerErrorMessage() : null;
        if (server != null) {
            reason = server.getMessage() + (server.getDetail() == null ? "" : " (" + server.getDetail() + ")");
        }
        if (Network.isDistrust(failure)) {
            reason = "the server's certificate is not trusted";
        }
        Failure kind = Failure.SERVICE;
        String remedy = "check the address and that the server is up, and run again";
        Optional<String> distrust = server == null ? TlsPolicy.remedyFor(failure) : Optional.empty();
        if (distrust.isPresent()) {
            remedy = distrust.get();
        } else if (state.startsWith("28") || state.equals("08004")) {
            remedy = "check the user, and give its password in PGPASSWORD or ~/.pgpass";
        } else if (state.equals("42501")) {
            remedy = "have that privilege granted, or connect as another user";
        } else if (state.equals("3D000")) {
            remedy = "create the database, or name another";
        } else if (state.matches("(22|23|42|54|2B|0A|P0).*")) {
            kind = Failure.BAD_DATA;
            remedy = "change the table, or make the rows fit it with --types, --jq or --sql";
        }
        return new DecantException(kind, address.place(), reason.replace('\n', ' '), remedy, failure);
    }

    private PreparedStatement prepare(String sql, String... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < parameters.length; index++) {
            statement.setString(index + 1, parameters[index]);
        }
        return statement;
    }
}
