package dev.decant.connectors.postgres;

import static java.util.Objects.requireNonNull;

import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.Words;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.copy.CopyIn;

/** Streams a query's rows in COPY's binary format, which spares the server all parsing. */
final class BinaryCopy {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};
    private static final int BUFFER_BYTES = 1 << 18;
    /** No value other than text takes more, with its length. */
    private static final int CELL_BYTES = 64;

    private static final int DAYS_TO_2000 = 10_957;
    private static final long MICROS_TO_2000 = DAYS_TO_2000 * 86_400_000_000L;
    private static final int BASE = 10_000;
    private static final int[] POWERS = {1, 10, 100, 1000};
    private static final short NEGATIVE = 0x4000;

    private final CopyIn copy;
    private final List<Column> columns;
    private final short[] digits = new short[12];
    private ByteBuffer out = ByteBuffer.allocate(BUFFER_BYTES);

    private BinaryCopy(CopyIn copy, List<Column> columns) {
        this.copy = copy;
        this.columns = columns;
    }

    /** The query gives the columns in the types that carry them. */
    static void run(Session session, String statement, DuckDb duck, String query, List<Column> columns) {
        List<ColumnType> types =
                columns.stream().map(column -> carrier(column.type())).toList();
        try (DuckChunks chunks = new DuckChunks(duck, query, types)) {
            CopyIn copy = session.copies().copyIn(statement);
            try {
                new BinaryCopy(copy, columns).send(chunks);
            } catch (RuntimeException failure) {
                copy.cancelCopy();
                throw failure;
            }
        } catch (SQLException e) {
            throw session.explain(e);
        }
    }

    /** The type in which a column is sent. The server reads the rarer ones from their text. */
    static ColumnType carrier(ColumnType type) {
        if (PostgresColumn.isArray(type)) {
            return type.withScalars(element -> element.kind() == Kind.UNKNOWN ? ColumnType.TEXT : element.promoted());
        }
        return type.isNested() ? ColumnType.JSON : type.isImported() ? ColumnType.TEXT : type;
    }

    private void send(DuckChunks chunks) throws SQLException {
        ColumnVector[] vectors = new ColumnVector[columns.size()];
        RowBatch batch = new RowBatch();
        out.put(SIGNATURE).putLong(0);
        while (chunks.read(batch)) {
            for (int index = 0; index < vectors.length; index++) {
                vectors[index] = requireNonNull(batch.vector(index));
                refuseNul(vectors[index], columns.get(index));
            }
            for (int row = 0; row < batch.rows(); row++) {
                putRow(vectors, row);
            }
        }
        flush();
        out.putShort((short) -1);
        flush();
        copy.endCopy();
    }

    private static void refuseNul(ColumnVector vector, Column column) {
        if (vector.type().isNested()) {
            refuseNul(vector.child(0), column);
        } else if (vector.type().kind() == Kind.TEXT && Words.count(vector.data(), 0, vector.dataSize(), 0) > 0) {
            throw DecantException.badData(
                    Place.NOWHERE,
                    "column " + column.name() + " holds a NUL character, which PostgreSQL cannot store",
                    "remove it with --strip-controls, or replace it with --jq or --sql");
        }
    }

    private void putRow(ColumnVector[] vectors, int row) throws SQLException {
        makeRoom();
        out.putShort((short) vectors.length);
        for (ColumnVector vector : vectors) {
            makeRoom();
            if (vector.nulls()[row]) {
                out.putInt(-1);
            } else {
                putValue(vector, vector.values()[row]);
            }
        }
    }

    private void putValue(ColumnVector vector, long value) throws SQLException {
        switch (vector.type().kind()) {
            case BOOLEAN -> out.putInt(1).put((byte) value);
            case BIGINT, DOUBLE, TIME -> out.putInt(Long.BYTES).putLong(value);
            case DATE -> out.putInt(Integer.BYTES).putInt((int) since2000(value, DAYS_TO_2000, Integer.MAX_VALUE));
            case TIMESTAMP, TIMESTAMPTZ ->
                out.putInt(Long.BYTES).putLong(since2000(value, MICROS_TO_2000, Long.MAX_VALUE));
            case DECIMAL -> putDecimal(vector, value);
            case LIST -> putArray(vector.child(0), ColumnVector.start(value), ColumnVector.length(value));
            default -> putText(vector.data(), ColumnVector.start(value), ColumnVector.length(value));
        }
    }

    /** An array follows its length, so all of it must fit the buffer. */
    private void putArray(ColumnVector elements, int start, int count) throws SQLException {
        long most = (count + 1L) * CELL_BYTES;
        for (int at = start; elements.type().isBytes() && at < start + count; at++) {
            most += ColumnVector.length(elements.values()[at]);
        }
        if (most > out.remaining()) {
            flush();
            out = most > out.capacity() ? ByteBuffer.allocate(Math.toIntExact(most)) : out;
        }
        int length = out.position();
        // One dimension, which may have nulls and starts at 1.
        out.putInt(0)
                .putInt(1)
                .putInt(1)
                .putInt(oidOf(elements.type()))
                .putInt(count)
                .putInt(1);
        for (int at = start; at < start + count; at++) {
            if (elements.nulls()[at]) {
                out.putInt(-1);
            } else {
                putValue(elements, elements.values()[at]);
            }
        }
        out.putInt(length, out.position() - length - Integer.BYTES);
    }

    private static int oidOf(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> 16;
            case BIGINT -> 20;
            case DOUBLE -> 701;
            case DATE -> 1082;
            case TIME -> 1083;
            case TIMESTAMP -> 1114;
            case TIMESTAMPTZ -> 1184;
            case DECIMAL -> 1700;
            default -> 25;
        };
    }

    private static long since2000(long value, long offset, long infinity) {
        if (value == -infinity) {
            return -infinity - 1;
        }
        // Whatever would wrap around is out of range anyway, and so stays for the server to refuse.
        return value == infinity || value <= offset - infinity ? value : value - offset;
    }

    private void putText(byte[] data, int start, int length) throws SQLException {
        out.putInt(length);
        if (length <= out.remaining()) {
            out.put(data, start, length);
        } else {
            flush();
            copy.writeToCopy(data, start, length);
        }
    }

    /** A numeric is a list of digits to the base 10,000, with the point between two of them. */
    private void putDecimal(ColumnVector vector, long value) {
        int scale = vector.type().scale();
        int padding = -scale & 3;
        int count = 0;
        boolean negative = value < 0;
        if (vector.type().precision() + padding <= ColumnType.LONG_PRECISION) {
            for (long rest = Math.abs(value) * POWERS[padding]; rest > 0; rest /= BASE) {
                digits[count++] = (short) (rest % BASE);
            }
        } else {
            BigInteger wide = vector.type().isBytes()
                    ? new BigInteger(vector.data(), ColumnVector.start(value), ColumnVector.length(value))
                    : BigInteger.valueOf(value);
            negative = wide.signum() < 0;
            BigInteger rest = wide.abs().multiply(BigInteger.valueOf(POWERS[padding]));
            while (rest.signum() > 0) {
                BigInteger[] split = rest.divideAndRemainder(BigInteger.valueOf(BASE));
                digits[count++] = split[1].shortValue();
                rest = split[0];
            }
        }
        out.putInt((4 + count) * Short.BYTES).putShort((short) count);
        out.putShort((short) (count - 1 - (scale + padding) / 4));
        out.putShort(negative ? NEGATIVE : 0).putShort((short) scale);
        while (count > 0) {
            out.putShort(digits[--count]);
        }
    }

    private void makeRoom() throws SQLException {
        if (out.remaining() < CELL_BYTES) {
            flush();
        }
    }

    private void flush() throws SQLException {
        copy.writeToCopy(out.array(), 0, out.position());
        out.clear();
    }
}
