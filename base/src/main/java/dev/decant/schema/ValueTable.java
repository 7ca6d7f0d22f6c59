package dev.decant.schema;

import dev.decant.json.ByteSink;
import java.util.Arrays;

/**
 * Values that a column repeats, each under a code of sixteen bits. One thread adds to it, and nothing that it holds is
 * ever changed, so other threads may read a {@link Snapshot}.
 */
public final class ValueTable {
    public static final char NULL = 0;

    /**
     * The table as it was at one time.
     *
     * @param values by code, as a {@link ColumnVector} has them; their spans lie in {@code data}
     * @param longest the most bytes that one of them has
     */
    @SuppressWarnings("ArrayRecordComponent") // Snapshots are never compared.
    public record Snapshot(ValueTable table, long[] values, byte[] data, int size, int longest) {}

    private long[] values = new long[16];
    private byte[] data = new byte[ColumnVector.PADDING];
    private int size = NULL + 1;
    private int dataSize;
    private int longest;

    /** Adds the value of a row that is not null, and gives its code. */
    public char add(ColumnVector vector, int row) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        long value = vector.values()[row];
        values[size] = vector.type().isBytes() ? store(vector.data(), value) : value;
        return (char) size++;
    }

    public int size() {
        return size;
    }

    public int dataSize() {
        return dataSize;
    }

    public Snapshot snapshot() {
        return new Snapshot(this, values, data, size, longest);
    }

    private long store(byte[] source, long span) {
        int length = ColumnVector.length(span);
        if (data.length - ColumnVector.PADDING - dataSize < length) {
            data = Arrays.copyOf(data, Math.addExact(dataSize + dataSize / 2 + 256, length));
        }
        ByteSink.copy(source, ColumnVector.start(span), data, dataSize, length);
        longest = Math.max(longest, length);
        dataSize += length;
        return ColumnVector.span(dataSize - length, length);
    }
}
