package dev.decant.duck;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * The three things that the driver has and does not make public: a vector's memory, which it offers only a checked cell
 * at a time, its null mask, and the error that ended a stream. A new version of the driver must keep them.
 */
final class DriverInternals {
    private static final VarHandle DATA = buffer("data");
    private static final VarHandle VALIDITY = buffer("validity");

    private DriverInternals() {}

    /** Valid until the next chunk is fetched. */
    static ByteBuffer data(DuckDBReadableVector vector) {
        return (ByteBuffer) DATA.get(vector);
    }

    /** A set bit for each row with a value, or null if all have one. */
    static @Nullable ByteBuffer validity(DuckDBReadableVector vector) {
        return (ByteBuffer) VALIDITY.get(vector);
    }

    /** Tells a stream that failed from one that ended. */
    static void checkError(DuckDBChunkedResult result) throws SQLException {
        try {
            Method check = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
            check.setAccessible(true);
            check.invoke(result);
        } catch (InvocationTargetException e) {
            throw new SQLException(e.getCause().getMessage(), e);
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
