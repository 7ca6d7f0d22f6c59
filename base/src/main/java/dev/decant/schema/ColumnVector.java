package dev.decant.schema;

import dev.decant.json.ByteSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column's values in one batch of rows, a long for each row. It owns its arrays, and is reused.
 *
 * <p>The long is 0 or 1 for a boolean, the raw bits of a double, the unscaled value of a decimal, days since 1970 for
 * a date and microseconds for a time or a timestamp. For a type that {@link ColumnType#isBytes() is bytes}, it is a span of
 * {@link #data()}: UTF-8, or the sixteen big-endian bytes of a wide decimal. Equal longs are equal values in any scalar
 * type, and a value that repeats the row before often shares its span. A float is held as a double, and bytes, UUIDs and
 * intervals as Parquet stores them.
 *
 * <p>A nested vector has a {@link #child} for each member of its type. The long of a list or a map is a span of their
 * rows. A struct's members are in its own row, and are null if it is.
 *
 * <p>A vector of repeated values may instead be filled with their codes in a {@link ValueTable}. It is decoded when its
 * values are first asked for, which only the thread that owns it may do.
 */
public final class ColumnVector {
    /** {@link #data()} has this many bytes after its last span, so that it can be read a word at a time. */
    public static final int PADDING = 16;

    private static final ColumnVector[] NO_CHILDREN = {};
    private static final int ROW_BYTES = Long.BYTES + 1;
    private static final int OVERHEAD = 128;

    private ColumnType type = ColumnType.TEXT;
    private int rows;
    private int nullCount;
    private long[] values = new long[0];
    private boolean[] nulls = new boolean[0];
    private byte[] data = new byte[PADDING];
    private int dataSize;
    private char[] codes = new char[0];
    private ValueTable.@Nullable Snapshot table;
    private boolean distinct;
    private ColumnVector[] children = NO_CHILDREN;

    public static int start(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    public static int length(long span) {
        return (int) span;
    }

    public static long span(int start, int length) {
        return (long) start << Integer.SIZE | length;
    }

    /** Makes the vector ready to be filled; no row is null until it is set so, and its children have no rows. */
    public void reset(ColumnType newType, int newRows) {
        if (values.length < newRows) {
            values = new long[newRows + newRows / 8];
            nulls = new boolean[values.length];
        } else if (nullCount > 0) {
            Arrays.fill(nulls, 0, rows, false);
        }
        type = newType;
        rows = newRows;
        nullCount = 0;
        dataSize = 0;
        table = null;
        distinct = false;
        int members = newType.members().size();
        if (children.length != members) {
            children = new ColumnVector[members];
            for (int member = 0; member < members; member++) {
                children[member] = new ColumnVector();
            }
        }
        for (int member = 0; member < members; member++) {
            resetChild(member, 0);
        }
    }

    /** Makes a child ready to be filled with so many rows. */
    public ColumnVector resetChild(int member, int childRows) {
        children[member].reset(type.member(member), childRows);
        return children[member];
    }

    public ColumnVector child(int member) {
        return children[member];
    }

    /** Adds rows up to a greater number, keeping those that it has. */
    public void extend(int newRows) {
        decodeOwn();
        if (values.length < newRows) {
            values = Arrays.copyOf(values, Math.addExact(newRows, newRows / 2));
            nulls = Arrays.copyOf(nulls, values.length);
        }
        rows = newRows;
    }

    public void setNull(int row) {
        decodeOwn();
        values[row] = 0;
        nulls[row] = true;
        nullCount++;
    }

    /** Copies bytes into {@link #data()}, and gives their span. */
    public long store(byte[] source, int start, int length) {
        reserve(length);
        ByteSink.copy(source, start, data, dataSize, length);
        long span = span(dataSize, length);
        dataSize += length;
        return span;
    }

    /** Makes room for more bytes, which the caller writes itself and then takes in with {@link #setDataSize}. */
    public byte[] reserve(int length) {
        if (data.length - PADDING - dataSize < length) {
            data = Arrays.copyOf(data, Math.addExact(dataSize + dataSize / 2 + 256, length));
        }
        return data;
    }

    public void setDataSize(int size) {
        dataSize = size;
    }

    /** The code of each row: to be filled in before {@link #setTable}, and read while there is a {@link #table}. */
    public char[] codes() {
        if (codes.length < rows) {
            codes = new char[values.length];
        }
        return codes;
    }

    /** Makes the {@link #codes} the content of a vector that was just reset, so many of them null. */
    public void setTable(ValueTable.Snapshot snapshot, int nullCodes) {
        table = snapshot;
        nullCount = nullCodes;
    }

    /** Null unless it is coded. */
    public ValueTable.@Nullable Snapshot table() {
        return table;
    }

    /** Turns its codes into values, and those of its children. */
    public void decode() {
        decodeOwn();
        for (ColumnVector child : children) {
            child.decode();
        }
    }

    /** Notes that the column repeats its values too seldom for a dictionary. */
    public void markDistinct() {
        distinct = true;
    }

    public boolean isDistinct() {
        return distinct;
    }

    /** How many bytes its rows have, counting those that they share once for each; 0 if its type is not bytes. */
    public long expandedBytes() {
        return type.isBytes() ? lengths() : 0;
    }

    private long lengths() {
        long length = 0;
        long[] spans = values();
        for (int row = 0; row < rows; row++) {
            length += length(spans[row]);
        }
        return length;
    }

    /** Fills a vector that was just reset from one of as many rows. Its type stays its own. */
    public void copy(ColumnVector source) {
        System.arraycopy(source.values(), 0, values, 0, rows);
        if (source.nullCount > 0) {
            System.arraycopy(source.nulls, 0, nulls, 0, rows);
        }
        nullCount = source.nullCount;
        distinct = source.distinct;
        store(source.data, 0, source.dataSize);
        for (int member = 0; member < Math.min(children.length, source.children.length); member++) {
            resetChild(member, source.children[member].rows).copy(source.children[member]);
        }
    }

    /** Takes out the rows that are marked, keeping the order of the others. */
    public void remove(boolean[] marked) {
        decodeOwn();
        int kept = 0;
        nullCount = 0;
        for (int row = 0; row < rows; row++) {
            if (!marked[row]) {
                values[kept] = values[row];
                nulls[kept] = nulls[row];
                nullCount += nulls[row] ? 1 : 0;
                kept++;
            }
        }
        Arrays.fill(nulls, kept, rows, false);
        rows = kept;
        for (int member = 0; member < children.length && type.kind() == ColumnType.Kind.STRUCT; member++) {
            children[member].remove(marked);
        }
    }

    /** About how many bytes its values take, with those of its children. Lists that share elements each count them. */
    public long contentBytes() {
        long bytes = (long) rows * ROW_BYTES + dataSize;
        long elements = children.length == 0 || type.kind() == ColumnType.Kind.STRUCT ? rows : lengths();
        for (ColumnVector child : children) {
            bytes += child.rows == 0 ? 0 : child.contentBytes() * elements / child.rows;
        }
        return bytes;
    }

    /** The same for its arrays, which may have room to spare. */
    public long memoryBytes() {
        long bytes = (long) values.length * ROW_BYTES + data.length + 2L * codes.length + OVERHEAD;
        for (ColumnVector child : children) {
            bytes += child.memoryBytes();
        }
        return bytes;
    }

    public ColumnType type() {
        return type;
    }

    public int rows() {
        return rows;
    }

    public int nullCount() {
        return nullCount;
    }

    /** The value of each row, 0 where it is null; the array may be longer than the rows. */
    public long[] values() {
        decodeOwn();
        return values;
    }

    public boolean[] nulls() {
        decodeOwn();
        return nulls;
    }

    public byte[] data() {
        decodeOwn();
        return data;
    }

    /** How much of {@link #data()} is in use. */
    public int dataSize() {
        decodeOwn();
        return dataSize;
    }

    private void decodeOwn() {
        if (table != null) {
            lookUp(table);
        }
    }

    private void lookUp(ValueTable.Snapshot known) {
        table = null;
        long[] byCode = known.values();
        for (int row = 0; row < rows; row++) {
            values[row] = byCode[codes[row]];
        }
        for (int row = 0; row < rows && nullCount > 0; row++) {
            nulls[row] = codes[row] == ValueTable.NULL;
        }
        for (int row = type.isBytes() ? 0 : rows; row < rows; row++) {
            if (row > 0 && codes[row] == codes[row - 1]) {
                values[row] = values[row - 1];
            } else if (!nulls[row]) {
                values[row] = store(known.data(), start(values[row]), length(values[row]));
            }
        }
    }
}
