package dev.decant.source.extract;

import dev.decant.json.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads the numbers of an extract. */
public final class BigEndian {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private BigEndian() {}

    public static int int16(byte[] bytes, int at) {
        return bytes[at] << Byte.SIZE | (bytes[at + 1] & 0xFF);
    }

    public static int int32(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static long int64(byte[] bytes, int at) {
        return Long.reverseBytes(Words.read(bytes, at));
    }

    static void putInt32(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    public static void putInt64(byte[] bytes, int at, long value) {
        Words.write(bytes, at, Long.reverseBytes(value));
    }
}
