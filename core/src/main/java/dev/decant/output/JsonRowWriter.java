package dev.decant.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.Place;
import java.io.IOException;
import java.io.OutputStream;

/** Writes JSON lines, or one array with an element on each line. */
final class JsonRowWriter extends RowWriter {
    private final OutputStream out;
    private final boolean inArray;
    private boolean started;

    JsonRowWriter(OutputStream out, boolean inArray) {
        this.out = out;
        this.inArray = inArray;
    }

    @Override
    RowEncoder encoderInto(EncodedRows rows) {
        return new JsonEncoder(rows, inArray);
    }

    @Override
    void accept(EncodedRows rows, Place input, boolean columnsAreFinal) throws IOException {
        if (rows.size() > 0) {
            if (inArray && !started) {
                // In place of the comma before the first element.
                rows.bytes.bytes()[0] = '[';
            }
            started = true;
            rows.bytes.writeTo(out);
        }
    }

    @Override
    public void finish() throws IOException {
        if (inArray) {
            out.write((started ? "\n]\n" : "[]\n").getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        // Nothing is held back.
    }
}
