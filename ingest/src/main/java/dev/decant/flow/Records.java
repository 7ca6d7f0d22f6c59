package dev.decant.flow;

import dev.decant.json.Container;
import dev.decant.json.Tape;
import dev.decant.json.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one chunk, malformed ones among them, in order. Used by one thread at a time. */
public interface Records {
    int size();

    /** What is wrong with a record, or null if it has a value. */
    @Nullable
    Fault fault(int record);

    /** The value of a record that has no fault. */
    Value value(int record);

    /** If the record is a document around one element of its streamed array, that element. */
    default @Nullable Value element(int record) {
        return null;
    }

    /** The tape that the values are views of, if they are parsed JSON. */
    default Tape tape() {
        return Tape.EMPTY;
    }

    /** The record as it stands in the input; may be slow. */
    String raw(int record);

    /** How many lines of this chunk come before the record's first; may be slow. */
    long linesBefore(int record);

    /** How many lines the next chunk starts after this one, those skipped before parsing included. */
    long lineCount();

    /** The keys of every record, if the format has a header: it gives them even when there is no record. */
    default List<String> names() {
        return List.of();
    }

    /** How many cells or keys a record has, or 0 if it is too malformed to tell. */
    default int fields(int record) {
        if (fault(record) != null) {
            return 0;
        }
        return value(record) instanceof Container container ? container.size() : 1;
    }

    /** Whether the format implies decimal points, as commas or tabs between cells do and semicolons do not. */
    default boolean impliesDecimalPoint() {
        return true;
    }

    /** The name of the sheet that the records are rows of, or null. */
    default @Nullable String sheet() {
        return null;
    }

    /** How many empty rows were skipped. */
    default int emptyRows() {
        return 0;
    }

    /** How many of the chunk's line breaks come before the record's last byte. */
    default long linesBeforeEnd(int record) {
        return linesBefore(record);
    }

    /** How many bytes of text the records come from, or 0 if that is not known. */
    default int byteCount() {
        return 0;
    }
}
