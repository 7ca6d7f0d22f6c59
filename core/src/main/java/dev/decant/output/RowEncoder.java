package dev.decant.output;

import dev.decant.flow.TextRows;
import dev.decant.json.Value;
import java.util.List;

/** Writes one batch of rows as text, on a worker thread. */
public interface RowEncoder {
    /** Names columns before any row does, so that a table with no rows keeps its header. */
    void declare(List<String> names);

    /** Adds a row. In a format that has columns, those of an array or a lone value are {@code c1}, {@code c2}... */
    void add(Value row);

    /**
     * Adds a batch's first rows, in place of any other call and with no value made.
     *
     * @param columns which of the batch's columns to write
     * @param names what to call them
     */
    void addAll(TextRows rows, int count, int[] columns, List<String> names);

    /** The rows added so far. */
    EncodedRows rows();
}
