package dev.decant.output;

import dev.decant.error.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes streamed rows in a text format: workers encode them, and this puts the batches out in order. */
public abstract class RowWriter implements Closeable {
    private static final int LARGEST_KEPT = 16 << 20;

    private final Queue<EncodedRows> spares = new ConcurrentLinkedQueue<>();

    RowWriter() {}

    /** A writer for an output that is not binary. */
    public static RowWriter to(Output output, int maxColumns) {
        return switch (output.format()) {
            case JSON, JSONL -> new JsonRowWriter(output);
            default -> new DelimitedWriter(output, maxColumns);
        };
    }

    /** An encoder for one batch; any thread may ask. */
    public final RowEncoder newEncoder() {
        EncodedRows spare = spares.poll();
        return encoderInto(spare == null ? new EncodedRows() : spare);
    }

    /**
     * Takes the next batch, which must not be used again.
     *
     * @param columnsAreFinal whether no batch will have other columns; until then a header cannot be written, and the
     *     rows wait in a temporary file
     */
    public final void write(EncodedRows rows, Place input, boolean columnsAreFinal) throws IOException {
        accept(rows, input, columnsAreFinal);
        if (rows.bytes.bytes().length <= LARGEST_KEPT) {
            rows.clear();
            spares.add(rows);
        }
    }

    /** Writes whatever had to wait for the end. */
    public abstract void finish() throws IOException;

    abstract RowEncoder encoderInto(EncodedRows rows);

    abstract void accept(EncodedRows rows, Place input, boolean columnsAreFinal) throws IOException;
}
