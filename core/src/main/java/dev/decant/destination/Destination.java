package dev.decant.destination;

import dev.decant.report.Reporter;
import java.io.IOException;

/** A place where tables live, each with the record of its inputs. */
public interface Destination {
    /** Reads a table's state for a run that will change nothing. It leaves no trace. */
    TableState peek(TableName table) throws IOException;

    /** Starts a run that may commit. Of two at once, the second plans from what the first has committed. */
    Transaction begin(TableName table, Reporter reporter) throws IOException;
}
