package dev.decant.duckdb;

import dev.decant.duckdb.DriverInternals.Call;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.ColumnType;
import dev.decant.schema.RowBatch;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * Streams a query's rows, up to 2,048 at a time, into {@link RowBatch}es. Columns may have any type that a
 * table stores, and narrower numbers may go into vectors of wider ones; cast any other to text.
 */
public final class DuckChunks implements AutoCloseable {
    /** Wide rows come in shorter batches than DuckDB's, since several are in memory at a time. */
    private static final int MOST_CELLS = 1 << 17;

    private static final long MOST_TEXT_BYTES = 8 << 20;

    private final DuckDb duck;
    private final String query;
    private final List<ColumnType> types;
    private final DuckDBPreparedStatement statement;
    private final DuckDBChunkedResult result;
    private final ByteBuffer pointer;
    private final List<VectorCopier> copiers = new ArrayList<>();
    private @Nullable ByteBuffer chunk;

    /** The rows of DuckDB's current chunk, how many of them have been given, and how many fit a batch. */
    private int available;

    private int taken;
    private int step;
    private boolean ended;

    /** Starts a query whose columns go into vectors of these types. The connection serves nothing else meanwhile. */
    public DuckChunks(DuckDb duck, String query, List<ColumnType> types) {
        this.duck = duck;
        this.query = query;
        this.types = types;
        try {
            statement = duck.prepare(query).unwrap(DuckDBPreparedStatement.class);
            result = statement.query();
            pointer = DriverInternals.pointerTo(result);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Fills a batch with the next rows, each column in the slot of its position. At the end, empties it instead. */
    public boolean read(RowBatch batch) {
        return read(batch, Integer.MAX_VALUE);
    }

    public int columns() {
        return types.size();
    }

    /** As {@link #read(RowBatch)}, with no more than so many rows. */
    public boolean read(RowBatch batch, int most) {
        ended = ended || (taken == available && !nextChunk());
        if (ended) {
            batch.reset(0);
            return false;
        }
        batch.reset(Math.min(available - taken, Math.min(step, most)));
        for (int column = 0; column < types.size(); column++) {
            copiers.get(column).copy(taken, batch.add(column, types.get(column)));
        }
        taken += batch.rows();
        return true;
    }

    private boolean nextChunk() {
        ByteBuffer next;
        do {
            freeChunk();
            next = (ByteBuffer) Call.FETCH_CHUNK.invoke(pointer);
            if (next == null) {
                checkError();
                return false;
            }
            chunk = next;
            available = (int) Call.CHUNK_SIZE.number(next);
        } while (available == 0);
        taken = 0;
        long bytes = 0;
        VectorCopier.Buffers buffers = copiers.isEmpty() ? new VectorCopier.Buffers() : null;
        for (int column = 0; column < types.size(); column++) {
            ByteBuffer vector = Call.VECTOR.handle(next, (long) column);
            if (buffers != null) {
                copiers.add(new VectorCopier(types.get(column), vector, buffers));
            }
            bytes += copiers.get(column).begin(vector, available);
        }
        long byText = available * MOST_TEXT_BYTES / (bytes + 1);
        step = (int) Math.max(1, Math.min(byText, Math.max(Long.SIZE, MOST_CELLS / types.size())));
        return true;
    }

    /** A stream may learn only that another of its threads has failed. Running the query again tells why. */
    private DecantException explain(SQLException failure) {
        if (String.valueOf(failure.getMessage()).endsWith("Interrupted!")) {
            duck.execute("EXPLAIN ANALYZE " + query);
        }
        return DuckErrors.explain(failure, Place.NOWHERE);
    }

    private void checkError() {
        try {
            DriverInternals.checkError(result);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    private void freeChunk() {
        if (chunk != null) {
            Call.DESTROY_CHUNK.invoke(chunk);
            chunk = null;
        }
    }

    @Override
    public void close() {
        ended = true;
        freeChunk();
        try {
            result.close();
            statement.close();
        } catch (SQLException e) {
            throw DuckErrors.explain(e, Place.NOWHERE);
        }
    }
}
