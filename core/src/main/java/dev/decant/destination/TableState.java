package dev.decant.destination;

import dev.decant.schema.Schema;

/**
 * What a load plans from.
 *
 * @param lastRunFailed so that a run with nothing to do can still put on record that all is well again
 * @param declared the columns of a table that the user made, whose types and own rows are kept; else empty
 */
public record TableState(boolean exists, long rows, Ledger ledger, boolean lastRunFailed, Schema declared) {
    public static final TableState ABSENT = new TableState(false, 0, Ledger.EMPTY, false);

    /** The state of a table that Decant made. */
    public TableState(boolean exists, long rows, Ledger ledger, boolean lastRunFailed) {
        this(exists, rows, ledger, lastRunFailed, Schema.EMPTY);
    }

    public boolean isUserMade() {
        return !declared.columns().isEmpty();
    }
}
