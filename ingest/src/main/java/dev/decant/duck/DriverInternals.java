package dev.decant.duck;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Objects;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * What the driver has and does not make public: a vector's memory, which it offers only a checked cell
 * at a time, and the error that ended a stream. A new version of the driver must keep them.
 */
final class DriverInternals {
    private static final VarHandle DATA = buffer("data");
    private static final VarHandle VALIDITY = buffer("validity");

    /** A class of its own, since only long strings need it. */
    private static final class NativeMemory {
        static final MethodHandle COPY;

        static {
            try {
                Class<?> unsafe = Class.forName("sun.misc.Unsafe");
                Field instance = unsafe.getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                Method copy =
                        unsafe.getMethod("copyMemory", Object.class, long.class, Object.class, long.class, long.class);
                MethodHandle fromNative = MethodHandles.insertArguments(
                        MethodHandles.lookup().unreflect(copy), 0, instance.get(null), null);
                long firstByte = unsafe.getField("ARRAY_BYTE_BASE_OFFSET").getInt(null);
                COPY = MethodHandles.insertArguments(fromNative, 2, firstByte);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this Java cannot read native memory", e);
            }
        }
    }

    private DriverInternals() {}

    /** Valid until the next chunk is fetched. */
    static ByteBuffer data(DuckDBReadableVector vector) {
        return (ByteBuffer) DATA.get(vector);
    }

    /** A set bit for each row with a value, or null if all have one. */
    static @Nullable ByteBuffer validity(DuckDBReadableVector vector) {
        return (ByteBuffer) VALIDITY.get(vector);
    }

    /** Copies a long string from where a vector points. The driver's own way takes ten times as long. */
    static void copyString(long address, int length, byte[] target) {
        Objects.checkFromIndexSize(0, length, target.length);
        try {
            NativeMemory.COPY.invokeExact(address, (Object) target, (long) length);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** Tells a stream that failed from one that ended. */
    static void checkError(DuckDBChunkedResult result) throws SQLException {
        try {
            Method check = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
            check.setAccessible(true);
            check.invoke(result);
        } catch (InvocationTargetException e) {
            throw new SQLException(Objects.requireNonNull(e.getCause()).getMessage(), e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("DuckDB's driver has changed", e);
        }
    }

    private static VarHandle buffer(String field) {
        try {
            return MethodHandles.privateLookupIn(DuckDBReadableVector.class, MethodHandles.lookup())
                    .findVarHandle(DuckDBReadableVector.class, field, ByteBuffer.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("DuckDB's driver has changed", e);
        }
    }
}
