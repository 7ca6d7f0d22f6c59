package dev.decant.source.extract;

import java.util.Arrays;

/** Whole rows on their way to an {@link ExtractWriter}. */
public final class RowBuffer {
    /** So many bytes are worth writing. */
    public static final int BLOCK = 1 << 18;

    private byte[] bytes = new byte[BLOCK];
    private int[] starts = new int[1024];
    private int size;
    private int count;

    /** Adds a row whose values are laid out already. */
    public void addRow(byte[] values, int start, int length) {
        beginRow(length);
        put(values, start, length);
    }

    /** Starts a row, whose values must follow. */
    public void addRow() {
        beginRow(0);
    }

    public void addNull() {
        beginValue(-1);
    }

    public void add(long value) {
        beginValue(Long.BYTES);
        put(value);
    }

    public void add(byte[] source, int start, int length) {
        beginValue(length);
        put(source, start, length);
    }

    public void addTagged(byte tag, long value) {
        beginValue(1 + Long.BYTES);
        bytes[size++] = tag;
        put(value);
    }

    public void addTagged(byte tag, byte[] value) {
        beginValue(1 + value.length);
        bytes[size++] = tag;
        put(value, 0, value.length);
    }

    public int size() {
        return size;
    }

    /** Gives each row its length. */
    byte[] finish() {
        for (int row = 0; row < count; row++) {
            int end = row + 1 < count ? starts[row + 1] : size;
            BigEndian.putInt32(bytes, starts[row], end - starts[row] - Integer.BYTES);
        }
        return bytes;
    }

    int count() {
        return count;
    }

    int start(int row) {
        return starts[row];
    }

    void clear() {
        size = 0;
        count = 0;
    }

    private void beginRow(int length) {
        reserve(Integer.BYTES + length);
        starts = count < starts.length ? starts : Arrays.copyOf(starts, 2 * count);
        starts[count++] = size;
        size += Integer.BYTES;
    }

    private void beginValue(int length) {
        reserve(Integer.BYTES + Math.max(0, length));
        BigEndian.putInt32(bytes, size, length);
        size += Integer.BYTES;
    }

    private void put(long value) {
        BigEndian.putInt64(bytes, size, value);
        size += Long.BYTES;
    }

    private void put(byte[] source, int start, int length) {
        System.arraycopy(source, start, bytes, size, length);
        size += length;
    }

    private void reserve(int length) {
        if (bytes.length - size < length) {
            bytes = Arrays.copyOf(bytes, Math.addExact(size + size / 2, length));
        }
    }
}
