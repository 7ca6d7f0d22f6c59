package dev.decant.duck;

import dev.decant.error.Place;
import dev.decant.json.Words;
import dev.decant.schema.ColumnVector;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * Streams a query's rows, up to 2,048 at a time, into {@link ColumnVector}s. Columns may have Decant's own types, or be
 * signed integers, floats or timestamps of any size; cast any other to text.
 */
public final class DuckChunks implements AutoCloseable {
    /** DuckDB's string is its length, and then either its bytes or four of them and a pointer. */
    private static final int STRING_BYTES = 16;

    private static final int LONGEST_INLINE = 12;
    private static final int SEEN_BITS = 8;

    private final DuckDBPreparedStatement statement;
    private final DuckDBChunkedResult result;
    private byte[] cell = new byte[STRING_BYTES];

    /** Recent strings of the current vector, three longs each: the halves of DuckDB's form, and their span. */
    private final long[] seen = new long[3 << SEEN_BITS];

    /** Starts the query; the connection serves nothing else until this is closed. */
    public DuckChunks(DuckDb duck, String query, Object... parameters) {
        try {
            statement = duck.prepare(query, parameters).unwrap(DuckDBPreparedStatement.class);
            result = statement.query();
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }

    /** Moves to the next rows and gives their number, which is 0 at the end. */
    public int next() {
        try {
            while (result.nextChunk()) {
                if (result.chunk().rowCount() > 0) {
                    return (int) result.chunk().rowCount();
                }
            }
            DriverInternals.checkError(result);
            return 0;
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }

    /**
     * Copies a column of the current rows, counted from 0, into a vector that was reset for as many as are wanted.
     *
     * @param firstRow a multiple of 64
     */
    public void copy(int column, int firstRow, ColumnVector target) {
        DuckDBReadableVector source = result.chunk().vector(column);
        ByteBuffer all = DriverInternals.data(source);
        int width = all.capacity() / (int) result.chunk().rowCount();
        ByteBuffer data = all.slice(firstRow * width, target.rows() * width).order(all.order());
        ByteBuffer validity = DriverInternals.validity(source);
        switch (source.getType()) {
            case VARCHAR -> {
                copyNulls(validity, firstRow, target);
                copyStrings(data, target);
            }
            case FLOAT -> {
                Arrays.setAll(target.values(), row -> row < target.rows() ? widen(data, row) : 0);
                copyNulls(validity, firstRow, target);
            }
            default -> {
                copyFixed(data, target);
                copyNulls(validity, firstRow, target);
            }
        }
    }

    @Override
    public void close() {
        try {
            result.close();
            statement.close();
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }

    private static long widen(ByteBuffer floats, int row) {
        return Double.doubleToRawLongBits(floats.getFloat(row * Float.BYTES));
    }

    private static void copyNulls(@Nullable ByteBuffer validity, int firstRow, ColumnVector target) {
        int rows = target.rows();
        for (int first = 0; validity != null && first < rows; first += Long.SIZE) {
            for (long nulls = ~validity.getLong((firstRow + first) / Byte.SIZE); nulls != 0; nulls &= nulls - 1) {
                int row = first + Long.numberOfTrailingZeros(nulls);
                if (row < rows) {
                    target.setNull(row);
                }
            }
        }
    }

    private void copyFixed(ByteBuffer data, ColumnVector target) {
        int rows = target.rows();
        long[] values = target.values();
        int width = data.capacity() / rows;
        if (width == Long.BYTES) {
            data.asLongBuffer().get(values, 0, rows);
        } else if (width == Integer.BYTES) {
            for (int row = 0; row < rows; row++) {
                values[row] = data.getInt(row * Integer.BYTES);
            }
        } else if (width < Integer.BYTES) {
            for (int row = 0; row < rows; row++) {
                values[row] = width == 1 ? data.get(row) : data.getShort(row * Short.BYTES);
            }
        } else {
            for (int row = 0; row < rows; row++) {
                Words.write(cell, 0, Long.reverseBytes(data.getLong(row * width + Long.BYTES)));
                Words.write(cell, Long.BYTES, Long.reverseBytes(data.getLong(row * width)));
                values[row] = target.store(cell, 0, width);
            }
        }
    }

    /** Strings from a dictionary come as one pointer many times, and are stored once. */
    private void copyStrings(ByteBuffer data, ColumnVector target) {
        // Zeros stand for the empty string and its empty span.
        Arrays.fill(seen, 0);
        boolean[] nulls = target.nulls();
        long[] values = target.values();
        for (int row = 0; row < target.rows(); row++) {
            if (!nulls[row]) {
                long low = data.getLong(row * STRING_BYTES);
                long high = data.getLong(row * STRING_BYTES + Long.BYTES);
                int at = 3 * (int) (((low + 31 * high) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SEEN_BITS));
                if (seen[at] != low || seen[at + 1] != high) {
                    seen[at] = low;
                    seen[at + 1] = high;
                    seen[at + 2] = store(low, high, target);
                }
                values[row] = seen[at + 2];
            }
        }
    }

    private long store(long low, long high, ColumnVector target) {
        int length = (int) low;
        if (length > LONGEST_INLINE) {
            cell = cell.length < length ? new byte[Math.max(length, 2 * cell.length)] : cell;
            DriverInternals.copyString(high, length, cell);
            return target.store(cell, 0, length);
        }
        Words.write(cell, 0, low);
        Words.write(cell, Long.BYTES, high);
        return target.store(cell, Integer.BYTES, length);
    }
}
