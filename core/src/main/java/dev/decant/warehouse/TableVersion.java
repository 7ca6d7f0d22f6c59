package dev.decant.warehouse;

import java.time.Instant;

/**
 * A table as one commit left it.
 *
 * @param number counts the table's versions from 1
 * @param commit its {@link dev.decant.destination.StoredTable#version()}
 * @param mode that of the run which made it
 * @param undoesTo the version that an undo brings back; 0 if there is none
 * @param keep how many versions the table is to keep
 */
public record TableVersion(
        long number, long commit, Instant committed, String mode, long rows, Counts counts, long undoesTo, int keep) {

    static final String UNDO = "undo";

    /** Rows as a run wrote them, without comparing values: a replacement removes all rows and adds all. */
    public record Counts(long added, long changed, long removed) {}

    boolean isUndo() {
        return mode.equals(UNDO);
    }
}
