package dev.decant.flow;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The parsed records of one chunk, with the means to say where each came from. */
public final class Batch {
    private final Place input;
    private final Map<String, String> values;
    private final Records records;
    private final CompletableFuture<Long> firstLine;
    private boolean kept;

    Batch(Place input, Map<String, String> values, Records records, CompletableFuture<Long> firstLine) {
        this.input = input;
        this.values = values;
        this.records = records;
        this.firstLine = firstLine;
    }

    public Place input() {
        return input;
    }

    /** The input's template values. */
    public Map<String, String> values() {
        return values;
    }

    public Records records() {
        return records;
    }

    /** Where a record starts. On a worker, this waits until the chunks before this one are parsed. */
    public Place place(int record) {
        return input.at(firstLine.join() + records.linesBefore(record));
    }

    /** Where exactly a record's fault lies. */
    public Place place(int record, Fault fault) {
        return input.at(place(record).line() + fault.extraLines(), fault.column());
    }

    /** The error that a record's fault amounts to. */
    public DecantException error(int record, Fault fault) {
        return DecantException.badData(place(record, fault), fault.reason(), fault.remedy());
    }

    /** Keeps the values valid for good, by leaving the chunk's buffers to the garbage collector. */
    public void keep() {
        kept = true;
    }

    boolean isKept() {
        return kept;
    }

    /** Where a record ends; see {@link #place(int)}. */
    public Place end(int record) {
        return input.at(firstLine.join() + records.linesBeforeEnd(record));
    }
}
