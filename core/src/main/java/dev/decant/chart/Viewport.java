package dev.decant.chart;

import org.jspecify.annotations.Nullable;

/**
 * The part of a large result that a reader is looking at.
 *
 * @param canMove whether the reader can ask for another part, as a file's reader cannot
 * @param offset how many of a table's rows to skip
 * @param sort the position of the column that a table is sorted by, from 1; or 0 for the query's own order
 * @param isShuffled whether the query may give its rows in another order at each run
 * @param bounds the part of a map, or null for all of it
 */
public record Viewport(
        boolean canMove,
        long offset,
        int sort,
        boolean descending,
        boolean isShuffled,
        @Nullable Bounds bounds) {
    static final Viewport FIXED = new Viewport(false, 0, 0, false, false, null);

    /** In degrees. */
    public record Bounds(double west, double south, double east, double north) {}
}
