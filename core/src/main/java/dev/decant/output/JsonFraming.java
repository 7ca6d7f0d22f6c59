package dev.decant.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.ByteSink;
import java.io.IOException;
import java.io.OutputStream;

/** What stands around rows of JSON: a line break after each, or the brackets and commas of one array. */
final class JsonFraming {
    private final boolean inArray;
    private boolean started;

    JsonFraming(OutputFormat format) {
        this.inArray = format == OutputFormat.JSON;
    }

    /** In an array every row follows a comma, so that a worker need not know whether its batch is the first. */
    void beforeRow(ByteSink sink) {
        if (inArray) {
            sink.append(',').append('\n');
        }
    }

    void afterRow(ByteSink sink) {
        if (!inArray) {
            sink.append('\n');
        }
    }

    /** Writes the next batch of rows. One thread calls it, in order. */
    void write(ByteSink rows, OutputStream out) throws IOException {
        if (inArray && !started && rows.size() > 0) {
            // In place of the comma before the first row.
            rows.bytes()[0] = '[';
            started = true;
        }
        rows.writeTo(out);
    }

    void finish(OutputStream out) throws IOException {
        if (inArray) {
            out.write((started ? "\n]\n" : "[]\n").getBytes(UTF_8));
        }
    }
}
