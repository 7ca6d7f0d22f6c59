package dev.decant.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing, reusable byte buffer for one thread. */
public final class ByteSink {
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 16;
    private static final int SHORT_COPY = 2 * Long.BYTES;

    private static final long EIGHT_DIGITS = 100_000_000;

    private byte[] bytes;
    private int size;

    public ByteSink() {
        this(256);
    }

    public ByteSink(int capacity) {
        bytes = new byte[capacity];
    }

    /** The backing array, good until the next append; its first {@link #size()} bytes count. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Cuts the content short, or takes in bytes that were written straight into {@link #reserve reserved} room. */
    public void setSize(int size) {
        this.size = size;
    }

    /** Makes room for {@code count} more bytes, and returns the backing array. */
    public byte[] reserve(int count) {
        if (count > bytes.length - size) {
            grow(count);
        }
        return bytes;
    }

    /** Appends one byte. */
    public ByteSink append(int value) {
        reserve(1)[size++] = (byte) value;
        return this;
    }

    public ByteSink append(byte[] source) {
        return append(source, 0, source.length);
    }

    public ByteSink append(byte[] source, int from, int to) {
        int length = to - from;
        copy(source, from, reserve(length + SHORT_COPY), size, length);
        size += length;
        return this;
    }

    /** Copies bytes to a target that has sixteen more to spare. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        // Most tokens are short, and two whole words cost less than a call that copies exactly.
        if (length <= SHORT_COPY && from <= source.length - SHORT_COPY) {
            Words.write(target, at, Words.read(source, from));
            Words.write(target, at + Long.BYTES, Words.read(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    /** Appends a string's own bytes, with no quotes or escapes. */
    public ByteSink append(JsonString string) {
        return append(string.bytes(), string.start(), string.end());
    }

    public ByteSink append(String text) {
        return append(text.getBytes(UTF_8));
    }

    public ByteSink appendCodePoint(int codePoint) {
        size = Utf8.encode(codePoint, reserve(Long.BYTES), size);
        return this;
    }

    /** Appends a whole number in decimal. */
    public ByteSink appendLong(long value) {
        if (value < 0) {
            return value == Long.MIN_VALUE
                    ? append(Long.toString(value))
                    : append('-').appendLong(-value);
        }
        if (value >= EIGHT_DIGITS) {
            return appendLong(value / EIGHT_DIGITS).appendDigits(value % EIGHT_DIGITS, Long.BYTES);
        }
        return appendDigits(value, DoubleFormat.digitCount(value));
    }

    /** Splits a number below 10^8 into halves, quarters and digits, all within one word, and appends its last few. */
    private ByteSink appendDigits(long value, int count) {
        long halves = value / 10_000 | (value % 10_000) << 32;
        long hundreds = ((halves * 10_486) >>> 20) & 0x7F0000007FL;
        long quarters = hundreds | (halves - 100 * hundreds) << 16;
        long tens = ((quarters * 103) >>> 10) & 0xF000F000F000FL;
        long digits = tens | (quarters - 10 * tens) << 8;
        Words.write(reserve(Long.BYTES), size, (digits + Words.ONES * '0') >>> (8 * (Long.BYTES - count)));
        size += count;
        return this;
    }

    /** Appends the shortest digits that read back as this double, laid out as jq does; NaN is {@code null}. */
    public ByteSink appendDouble(double value) {
        DoubleFormat.write(value, this);
        return this;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** A copy of the content, which must be valid UTF-8, as a string value. */
    public JsonString toJsonString() {
        return JsonString.of(toByteArray());
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    private void grow(int count) {
        long needed = (long) size + count;
        if (needed > MAX_CAPACITY) {
            throw new OutOfMemoryError("a single text cannot be longer than 2 GiB");
        }
        // With slack, or the byte that follows one huge text would double the array.
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_CAPACITY, Math.max(needed + needed / 8, 2L * bytes.length)));
    }
}
