package dev.decant.output;

import dev.decant.error.Place;
import java.io.IOException;
import java.io.OutputStream;

/** Writes JSON lines, or one array with an element on each line. */
final class JsonRowWriter extends RowWriter {
    private final OutputStream out;
    private final JsonFraming framing;

    JsonRowWriter(Output output) {
        this.out = output.stream();
        this.framing = new JsonFraming(output.format());
    }

    @Override
    RowEncoder encoderInto(EncodedRows rows) {
        return new JsonEncoder(rows, framing);
    }

    @Override
    void accept(EncodedRows rows, Place input, boolean columnsAreFinal) throws IOException {
        framing.write(rows.bytes, out);
    }

    @Override
    public void finish() throws IOException {
        framing.finish(out);
    }

    @Override
    public void close() {
        // Nothing is held back.
    }
}
