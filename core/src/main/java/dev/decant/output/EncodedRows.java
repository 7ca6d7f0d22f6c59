package dev.decant.output;

import dev.decant.json.ByteSink;
import java.util.Arrays;
import java.util.List;

/** The rows of one batch as text, on their way from a {@link RowEncoder} to its {@link RowWriter}. */
public final class EncodedRows {
    final ByteSink bytes = new ByteSink();

    /** The columns of delimited rows, in the order in which this batch met them. */
    List<String> names = List.of();

    /** Whether some delimited rows stop short of the last column, or hold only nulls. */
    boolean ragged;

    private int[] ends = new int[64];
    private int size;

    EncodedRows() {}

    public int size() {
        return size;
    }

    /** Drops the rows after the first {@code rows}. */
    public void truncate(long rows) {
        if (rows < size) {
            size = (int) rows;
            bytes.setSize(size == 0 ? 0 : ends[size - 1]);
        }
    }

    void endRow() {
        int start = size == 0 ? 0 : ends[size - 1];
        // Such a row needs its mark, and only the writer knows which column comes first.
        ragged |= bytes.size() - start == names.size();
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
        }
        ends[size++] = bytes.size();
    }

    void clear() {
        bytes.clear();
        names = List.of();
        ragged = false;
        size = 0;
    }
}
