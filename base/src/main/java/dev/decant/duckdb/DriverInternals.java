package dev.decant.duckdb;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.duckdb.DuckDBBindings;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * What the driver has and does not make public: DuckDB's C API, through which any vector's memory can be read, and the
 * error that ended a stream. A new version of the driver must keep them.
 */
final class DriverInternals {
    /** Functions of the C API, to which a {@link ByteBuffer} is a pointer. Each is called for a whole vector. */
    @SuppressWarnings("ImmutableEnumChecker") // The methods are never changed once they are accessible.
    enum Call {
        FETCH_CHUNK("fetch_chunk"),
        DESTROY_CHUNK("destroy_data_chunk"),
        CHUNK_SIZE("data_chunk_get_size"),
        VECTOR("data_chunk_get_vector", long.class),
        DATA("vector_get_data", long.class),
        /** A set bit for each row with a value, or null if all have one. */
        VALIDITY("vector_get_validity", long.class),
        LIST_CHILD("list_vector_get_child"),
        LIST_SIZE("list_vector_get_size"),
        STRUCT_CHILD("struct_vector_get_child", long.class),
        COLUMN_TYPE("vector_get_column_type"),
        TYPE_ID("get_type_id"),
        DECIMAL_STORAGE("decimal_internal_type"),
        DESTROY_TYPE("destroy_logical_type");

        private final Method method;

        Call(String name, Class<?>... more) {
            try {
                method = more.length == 0
                        ? DuckDBBindings.class.getDeclaredMethod("duckdb_" + name, ByteBuffer.class)
                        : DuckDBBindings.class.getDeclaredMethod("duckdb_" + name, ByteBuffer.class, more[0]);
                method.setAccessible(true);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("DuckDB's driver has changed", e);
            }
        }

        @Nullable
        Object invoke(Object... arguments) {
            try {
                return method.invoke(null, arguments);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("DuckDB failed in " + method.getName(), e);
            }
        }

        ByteBuffer handle(Object... arguments) {
            return (ByteBuffer) Objects.requireNonNull(invoke(arguments));
        }

        long number(Object... arguments) {
            return ((Number) Objects.requireNonNull(invoke(arguments))).longValue();
        }
    }

    /** A class of its own, since only long strings need it. */
    private static final class NativeMemory {
        static final MethodHandle COPY;
        static final long FIRST_BYTE;

        static {
            try {
                Class<?> unsafe = Class.forName("sun.misc.Unsafe");
                Field instance = unsafe.getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                Method copy =
                        unsafe.getMethod("copyMemory", Object.class, long.class, Object.class, long.class, long.class);
                COPY = MethodHandles.insertArguments(
                        MethodHandles.lookup().unreflect(copy), 0, instance.get(null), null);
                FIRST_BYTE = unsafe.getField("ARRAY_BYTE_BASE_OFFSET").getInt(null);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this Java cannot read native memory", e);
            }
        }
    }

    private DriverInternals() {}

    /** The C API's pointer to a result. The driver's own chunks refuse lists, structs and many scalars. */
    static ByteBuffer pointerTo(DuckDBChunkedResult result) {
        try {
            Field pointer = DuckDBChunkedResult.class.getDeclaredField("resultRef");
            pointer.setAccessible(true);
            return (ByteBuffer) pointer.get(result);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("DuckDB's driver has changed", e);
        }
    }

    /** Copies a long string from where a vector points. The driver's own way takes ten times as long. */
    static void copyString(long address, int length, byte[] target, int at) {
        Objects.checkFromIndexSize(at, length, target.length);
        try {
            NativeMemory.COPY.invokeExact(address, (Object) target, NativeMemory.FIRST_BYTE + at, (long) length);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** The driver's own way needs the statement, and waits while one is prepared, which for a PIVOT runs a query. */
    static void interrupt(Connection connection) {
        try {
            Field pointer = DuckDBConnection.class.getDeclaredField("connRef");
            pointer.setAccessible(true);
            Method interrupt = Class.forName("org.duckdb.DuckDBNative")
                    .getDeclaredMethod("duckdb_jdbc_interrupt", ByteBuffer.class);
            interrupt.setAccessible(true);
            interrupt.invoke(null, pointer.get(connection));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("DuckDB's driver has changed", e);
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
}
