package dev.decant.load;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.Rows;
import dev.decant.schema.Schema;
import java.util.List;

/**
 * What a run's inputs have yielded.
 *
 * @param rows after the sql stage, and with each key once
 * @param key the key's columns, by their names in the table
 * @param arranged whether the rows follow the table's layout already
 * @param inputSchema the columns before the sql stage
 */
record Delivery(
        List<LoadedInput> inputs, Rows rows, Rows rejects, List<String> key, boolean arranged, Schema inputSchema) {
    /** A model's. */
    static Delivery of(Rows rows) {
        return new Delivery(List.of(), rows, Rows.NONE, List.of(), false, Schema.EMPTY);
    }

    static Delivery none(Schema inputSchema) {
        return new Delivery(List.of(), Rows.NONE, Rows.NONE, List.of(), true, inputSchema);
    }
}
