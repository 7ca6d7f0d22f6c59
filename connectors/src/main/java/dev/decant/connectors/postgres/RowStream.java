package dev.decant.connectors.postgres;

import static dev.decant.source.extract.BigEndian.int32;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.RowBuffer;
import dev.decant.source.extract.ValueEncoding;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;
import org.postgresql.core.VisibleBufferedInputStream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLState;
import org.postgresql.util.ServerErrorMessage;

/**
 * Runs queries on the driver's socket, and takes their rows as they are sent, which is how an extract lays them out.
 * The driver would make an array of each value, and a binary COPY costs the server a quarter more. After a failure, the
 * connection can only be closed.
 */
final class RowStream {
    /** A message begins with its kind and its length, which counts itself. */
    private static final int HEADER = 1 + Integer.BYTES;

    private final PGStream out;
    private final InputStream in;
    private byte[] bytes = new byte[1 << 17];
    private int size;

    /** Takes a connection with an open transaction. */
    RowStream(Connection connection) throws SQLException {
        try {
            Field stream = QueryExecutorBase.class.getDeclaredField("pgStream");
            Field input = PGStream.class.getDeclaredField("pgInput");
            stream.setAccessible(true);
            input.setAccessible(true);
            out = (PGStream) stream.get(connection.unwrap(BaseConnection.class).getQueryExecutor());
            in = ((VisibleBufferedInputStream) input.get(out)).getWrapped();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("PostgreSQL's driver has changed", e);
        }
    }

    /** Sends the messages Parse, Bind, Execute and Sync, for a statement and a portal without names. */
    void start(String query, List<ExtractColumn> columns) throws SQLException {
        byte[] text = query.getBytes(UTF_8);
        ByteBuffer bind = ByteBuffer.allocate(8 + Short.BYTES * columns.size());
        bind.position(6).putShort((short) columns.size());
        // A text is the same in both formats, and the server copies it less often as text.
        columns.forEach(
                column -> bind.putShort((short) (column.wire() == ValueEncoding.TEXT && !column.isArray() ? 0 : 1)));
        try {
            send('P', ByteBuffer.allocate(text.length + 4).put(1, text).array());
            send('B', bind.array());
            send('E', new byte[5]);
            send('S', new byte[0]);
            out.flush();
        } catch (IOException lost) {
            throw disconnection(lost);
        }
    }

    /** Runs a query that has no rows. The server refuses a text of several statements, and runs none of them. */
    void requireOneStatement(String query) throws SQLException {
        start(query, List.of());
        RowBuffer none = new RowBuffer();
        boolean hasMore = true;
        while (hasMore) {
            hasMore = read(none);
        }
    }

    /** Adds the rows that have arrived, and says whether more may follow. */
    boolean read(RowBuffer rows) throws SQLException {
        receive();
        boolean hasEnded = false;
        int at = 0;
        while (size - at >= HEADER && size - at > int32(bytes, at + 1)) {
            int length = int32(bytes, at + 1) - Integer.BYTES;
            if (bytes[at] == 'D') {
                // The values follow their count.
                rows.addRow(bytes, at + HEADER + Short.BYTES, length - Short.BYTES);
            } else if (bytes[at] == 'E') {
                throw new PSQLException(new ServerErrorMessage(new String(bytes, at + HEADER, length, UTF_8)));
            }
            hasEnded |= bytes[at] == 'Z';
            at += HEADER + length;
        }
        size -= at;
        if (at > 0) {
            System.arraycopy(bytes, at, bytes, 0, size);
        } else if (size == bytes.length) {
            bytes = Arrays.copyOf(bytes, 1 + int32(bytes, 1));
        }
        return !hasEnded;
    }

    private void send(char kind, byte[] content) throws IOException {
        out.sendChar(kind);
        out.sendInteger4(Integer.BYTES + content.length);
        out.send(content);
    }

    private void receive() throws SQLException {
        try {
            int count = in.read(bytes, size, bytes.length - size);
            if (count < 0) {
                throw new EOFException();
            }
            size += count;
        } catch (IOException lost) {
            throw disconnection(lost);
        }
    }

    private static SQLException disconnection(IOException cause) {
        return new PSQLException(
                "the connection was lost while its rows were read", PSQLState.CONNECTION_FAILURE, cause);
    }
}
