package dev.decant.source.extract;

import dev.decant.json.Words;

/** Reads the numbers of an extract. */
public final class BigEndian {
    private BigEndian() {}

    public static int int16(byte[] bytes, int at) {
        return bytes[at] << Byte.SIZE | (bytes[at + 1] & 0xFF);
    }

    public static int int32(byte[] bytes, int at) {
        return bytes[at] << 24 | (bytes[at + 1] & 0xFF) << 16 | (bytes[at + 2] & 0xFF) << 8 | (bytes[at + 3] & 0xFF);
    }

    public static long int64(byte[] bytes, int at) {
        return Long.reverseBytes(Words.read(bytes, at));
    }

    static void putInt32(byte[] bytes, int at, int value) {
        bytes[at] = (byte) (value >> 24);
        bytes[at + 1] = (byte) (value >> 16);
        bytes[at + 2] = (byte) (value >> 8);
        bytes[at + 3] = (byte) value;
    }

    public static void putInt64(byte[] bytes, int at, long value) {
        Words.write(bytes, at, Long.reverseBytes(value));
    }
}
