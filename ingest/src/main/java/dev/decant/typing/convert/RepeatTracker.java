package dev.decant.typing.convert;

import dev.decant.error.Place;
import dev.decant.flow.OrderedPool;
import dev.decant.typing.infer.ColumnPlan;
import org.jspecify.annotations.Nullable;

/** What one worker has learnt about whether a column repeats itself, and so whether to keep {@link RepeatedCells}. */
final class RepeatTracker {
    /** The values that all the workers together may keep, for all the columns. They take a fifth of the heap at most. */
    private static final int ROOM = (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 10);

    private static final int WORKERS = OrderedPool.defaultThreads();

    /** In fewer rows than this, most spellings are new. */
    private static final int FIRST_WAIT = 1024;

    private static final int LONGEST_WAIT = 1 << 22;

    private @Nullable RepeatedCells repeated;
    private @Nullable ColumnPlan lastPlan;
    private long lastCircumstances;
    private Place input = Place.NOWHERE;
    private int rowsToWait = FIRST_WAIT;
    private int nextWait = 1 << 18;
    private boolean distinct;

    /** Whether its values were too varied for a dictionary when they were last tried. */
    boolean isDistinct() {
        return distinct;
    }

    /** The table for the next rows, or null if they are to be read one by one. */
    @SuppressWarnings("ReferenceEquality") // A column keeps one plan for a whole pass.
    @Nullable
    RepeatedCells tableFor(ColumnPlan plan, long circumstances, Place rowsInput, int rows) {
        if (repeated != null && repeated.hasMarks() && !rowsInput.equals(input)) {
            repeated = null;
            rowsToWait = 4 * FIRST_WAIT;
        } else if (plan != lastPlan || circumstances != lastCircumstances) {
            repeated = null;
        }
        lastPlan = plan;
        lastCircumstances = circumstances;
        input = rowsInput;
        if (rowsToWait > 0 || rows > RepeatedCells.MOST_VALUES) {
            rowsToWait = Math.max(0, rowsToWait - rows);
            return null;
        }
        repeated = repeated != null ? repeated : new RepeatedCells();
        return repeated;
    }

    /** Looks at a table that has just been used for one of so many columns. */
    void review(RepeatedCells table, int columns) {
        RepeatedCells.Verdict verdict = table.judge(Math.min(RepeatedCells.MOST_VALUES, ROOM / WORKERS / columns));
        distinct = verdict == RepeatedCells.Verdict.DISTINCT;
        repeated = verdict == RepeatedCells.Verdict.REPEATED ? table : null;
        if (distinct || verdict == RepeatedCells.Verdict.UNKNOWN) {
            rowsToWait = nextWait;
            nextWait = Math.min(LONGEST_WAIT, 4 * nextWait);
        }
    }
}
