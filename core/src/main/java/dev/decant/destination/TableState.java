package dev.decant.destination;

/**
 * What a load plans from.
 *
 * @param lastRunFailed so that a run with nothing to do can still put on record that all is well again
 */
public record TableState(boolean exists, long rows, Ledger ledger, boolean lastRunFailed) {
    public static final TableState ABSENT = new TableState(false, 0, Ledger.EMPTY, false);
}
