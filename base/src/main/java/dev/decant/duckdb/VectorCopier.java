package dev.decant.duckdb;

import dev.decant.duckdb.DriverInternals.Call;
import dev.decant.json.Words;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies one column of DuckDB's chunks, or one member of a column, from native memory into vectors. */
final class VectorCopier {
    /** How DuckDB lays out a value. */
    private enum Layout {
        SIGNED,
        UNSIGNED,
        FLOAT,
        /** Microseconds in the upper 40 bits. The offset below them is always that of UTC in what Parquet gives. */
        TIME_WITH_OFFSET,
        HUGE,
        /** A huge integer whose top bit is flipped. */
        UUID,
        /** Months, days and microseconds. */
        INTERVAL,
        /** A length, and then either the bytes or four of them and a pointer. */
        STRING,
        /** An offset and a length in the child vector. */
        LIST,
        STRUCT
    }

    private static final int WIDE = 16;
    private static final int LONGEST_INLINE = 12;
    private static final int SEEN_BITS = 8;
    private static final int OFFSET_BITS = 24;
    private static final int DECIMAL_ID = 19;

    private final ColumnType type;
    private final Layout layout;
    private final int width;
    private final VectorCopier[] children;
    private final Buffers buffers;

    private ByteBuffer data = ByteBuffer.allocate(0);
    private @Nullable ByteBuffer validity;

    /** What the copiers of one stream share. */
    static final class Buffers {
        private final byte[] cell = new byte[WIDE];

        /** The two halves of each wide value. An array is read more quickly than a buffer. */
        private long[] halves = new long[0];

        /** Recent long strings of the current vector, three longs each: the halves of DuckDB's form, and their span. */
        private final long[] seen = new long[3 << SEEN_BITS];
    }

    /** Learns the layout from a vector of the first chunk. The numbers are those of {@code duckdb_type}. */
    VectorCopier(ColumnType type, ByteBuffer vector, Buffers buffers) {
        this.type = type;
        this.buffers = buffers;
        ByteBuffer logical = Call.COLUMN_TYPE.handle(vector);
        int id = (int) Call.TYPE_ID.number(logical);
        id = id == DECIMAL_ID ? (int) Call.DECIMAL_STORAGE.number(logical) : id;
        Call.DESTROY_TYPE.invoke(logical);
        layout = layoutOf(id);
        width = switch (id) {
            case 1, 2, 6 -> Byte.BYTES;
            case 3, 7 -> Short.BYTES;
            case 4, 8, 10, 13 -> Integer.BYTES;
            default -> layout.compareTo(Layout.HUGE) >= 0 ? WIDE : Long.BYTES;
        };
        if ((width == WIDE) != (type.isBytes() || type.isNested())
                || (layout.compareTo(Layout.LIST) >= 0) != type.isNested()) {
            throw new IllegalStateException("DuckDB's type " + id + " does not go into a vector of " + type);
        }
        children = new VectorCopier[type.members().size()];
        for (int index = 0; index < children.length; index++) {
            children[index] = new VectorCopier(type.member(index), childOf(vector, index), buffers);
        }
    }

    private static Layout layoutOf(int id) {
        return switch (id) {
            case 1, 2, 3, 4, 5, 11, 12, 13, 14, 20, 21, 22, 31, 39 -> Layout.SIGNED;
            case 6, 7, 8, 9 -> Layout.UNSIGNED;
            case 10 -> Layout.FLOAT;
            case 15 -> Layout.INTERVAL;
            case 16 -> Layout.HUGE;
            case 17, 18, 40 -> Layout.STRING;
            case 24, 26 -> Layout.LIST;
            case 25 -> Layout.STRUCT;
            case 27 -> Layout.UUID;
            case 30 -> Layout.TIME_WITH_OFFSET;
            default -> throw new IllegalStateException("no vector holds DuckDB's type " + id);
        };
    }

    /** A map is a list of structs. */
    private ByteBuffer childOf(ByteBuffer vector, int index) {
        ByteBuffer child = layout == Layout.LIST ? Call.LIST_CHILD.handle(vector) : vector;
        return type.kind() == ColumnType.Kind.LIST ? child : Call.STRUCT_CHILD.handle(child, (long) index);
    }

    /** Turns to a vector of the next chunk, and gives about how many bytes its strings and elements take. */
    long begin(ByteBuffer vector, int rows) {
        if (rows == 0) {
            return 0;
        }
        ByteBuffer mask = (ByteBuffer) Call.VALIDITY.invoke(vector, (long) rows);
        validity = mask == null ? null : mask.order(ByteOrder.nativeOrder());
        if (layout != Layout.STRUCT) {
            data = Call.DATA.handle(vector, (long) rows * width).order(ByteOrder.nativeOrder());
        }
        long bytes = 0;
        for (int row = 0; layout == Layout.STRING && row < rows; row++) {
            if (mask == null || (mask.getLong(row / Long.SIZE * Long.BYTES) >>> row & 1) != 0) {
                bytes += data.getInt(row * WIDE);
            }
        }
        int childRows = layout == Layout.LIST ? Math.toIntExact(Call.LIST_SIZE.number(vector)) : rows;
        for (int index = 0; index < children.length; index++) {
            bytes += (long) childRows * Long.BYTES + children[index].begin(childOf(vector, index), childRows);
        }
        return bytes;
    }

    /** Fills a vector that was just reset, with as many rows as it has. */
    void copy(int firstRow, ColumnVector target) {
        int rows = target.rows();
        if (rows == 0) {
            return;
        } else if (layout == Layout.STRUCT) {
            copyNulls(firstRow, target);
            Arrays.fill(target.values(), 0, rows, 0);
            copyChildren(firstRow, rows, target);
            return;
        }
        ByteBuffer source = data.slice(firstRow * width, rows * width).order(data.order());
        if (width < WIDE) {
            copyNumbers(source, target.values(), rows);
            copyNulls(firstRow, target);
            return;
        }
        copyNulls(firstRow, target);
        if (buffers.halves.length < 2 * rows) {
            buffers.halves = new long[2 * rows + rows / 2];
        }
        source.asLongBuffer().get(buffers.halves, 0, 2 * rows);
        switch (layout) {
            case STRING -> copyStrings(buffers.halves, target);
            case LIST -> copyLists(buffers.halves, target);
            default -> copyWide(buffers.halves, target);
        }
    }

    private void copyChildren(int firstRow, int rows, ColumnVector target) {
        for (int index = 0; index < children.length; index++) {
            children[index].copy(firstRow, target.resetChild(index, rows));
        }
    }

    private void copyNulls(int firstRow, ColumnVector target) {
        int rows = target.rows();
        ByteBuffer mask = validity;
        for (int first = firstRow & -Long.SIZE; mask != null && first < firstRow + rows; first += Long.SIZE) {
            for (long nulls = ~mask.getLong(first / Byte.SIZE); nulls != 0; nulls &= nulls - 1) {
                int row = first + Long.numberOfTrailingZeros(nulls) - firstRow;
                if (row >= 0 && row < rows) {
                    target.setNull(row);
                }
            }
        }
    }

    private void copyNumbers(ByteBuffer source, long[] values, int rows) {
        if (width == Long.BYTES) {
            source.asLongBuffer().get(values, 0, rows);
            for (int row = 0; layout == Layout.TIME_WITH_OFFSET && row < rows; row++) {
                values[row] >>>= OFFSET_BITS;
            }
            return;
        }
        long mask = layout == Layout.UNSIGNED ? Words.lowBytes(width) : -1;
        if (layout == Layout.FLOAT) {
            for (int row = 0; row < rows; row++) {
                values[row] = Double.doubleToRawLongBits(source.getFloat(row * Float.BYTES));
            }
        } else if (width == Integer.BYTES) {
            for (int row = 0; row < rows; row++) {
                values[row] = source.getInt(row * Integer.BYTES) & mask;
            }
        } else {
            for (int row = 0; row < rows; row++) {
                values[row] = (width == 1 ? source.get(row) : source.getShort(row * Short.BYTES)) & mask;
            }
        }
    }

    private void copyWide(long[] source, ColumnVector target) {
        byte[] cell = buffers.cell;
        for (int row = 0; row < target.rows(); row++) {
            if (target.nulls()[row]) {
                continue;
            }
            long low = source[2 * row];
            long high = source[2 * row + 1];
            if (layout == Layout.INTERVAL) {
                Words.write(cell, 0, low);
                Words.write(cell, Long.BYTES, high / 1000);
            } else {
                Words.write(cell, 0, Long.reverseBytes(layout == Layout.UUID ? high ^ Long.MIN_VALUE : high));
                Words.write(cell, Long.BYTES, Long.reverseBytes(low));
            }
            target.values()[row] = target.store(cell, 0, layout == Layout.INTERVAL ? 3 * Integer.BYTES : WIDE);
        }
    }

    /** Copies the range of elements that these rows point into. */
    private void copyLists(long[] source, ColumnVector target) {
        boolean[] nulls = target.nulls();
        long[] values = target.values();
        int from = Integer.MAX_VALUE;
        int to = 0;
        for (int row = 0; row < target.rows(); row++) {
            int length = nulls[row] ? 0 : (int) source[2 * row + 1];
            int start = length == 0 ? 0 : (int) source[2 * row];
            values[row] = ColumnVector.span(start, length);
            from = length == 0 ? from : Math.min(from, start);
            to = Math.max(to, start + length);
        }
        for (int row = 0; from > 0 && row < target.rows(); row++) {
            values[row] -= values[row] == 0 ? 0 : ColumnVector.span(from, 0);
        }
        copyChildren(from, Math.max(0, to - from), target);
    }

    private void copyStrings(long[] source, ColumnVector target) {
        Arrays.fill(buffers.seen, 0);
        boolean[] nulls = target.nulls();
        long[] values = target.values();
        int rows = target.rows();
        byte[] bytes = target.reserve(rows * LONGEST_INLINE);
        int size = target.dataSize();
        // Zeros stand for the empty string and its empty span.
        long lastLow = 0;
        long lastHigh = 0;
        long span = 0;
        for (int row = 0; row < rows; row++) {
            long low = source[2 * row];
            long high = source[2 * row + 1];
            if (nulls[row]) {
                continue;
            } else if (low == lastLow && high == lastHigh) {
                values[row] = span;
                continue;
            } else if ((int) low <= LONGEST_INLINE) {
                Words.write(bytes, size, low >>> Integer.SIZE | high << Integer.SIZE);
                Words.write(bytes, size + Long.BYTES, high >>> Integer.SIZE);
                span = ColumnVector.span(size, (int) low);
                size += (int) low;
            } else {
                target.setDataSize(size);
                span = storeLong(low, high, target);
                bytes = target.reserve((rows - row) * LONGEST_INLINE);
                size = target.dataSize();
            }
            values[row] = span;
            lastLow = low;
            lastHigh = high;
        }
        target.setDataSize(size);
    }

    /** Strings from a dictionary come as one pointer many times, and are stored once. */
    private long storeLong(long low, long address, ColumnVector target) {
        long[] seen = buffers.seen;
        int at = 3 * (int) ((address * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SEEN_BITS));
        if (seen[at] != low || seen[at + 1] != address) {
            int length = (int) low;
            int start = target.dataSize();
            DriverInternals.copyString(address, length, target.reserve(length), start);
            target.setDataSize(start + length);
            seen[at] = low;
            seen[at + 1] = address;
            seen[at + 2] = ColumnVector.span(start, length);
        }
        return seen[at + 2];
    }
}
