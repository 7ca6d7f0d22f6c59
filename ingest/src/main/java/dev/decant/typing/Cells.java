package dev.decant.typing;

import dev.decant.flow.TypedRows.TypedColumn;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One worker's view of a field: its cells in the slice at hand. */
final class Cells {
    private static final int MOST_SHAPES = 256;

    final Field field;

    /** The column of a batch of text rows, or -1 if the cells are {@link #values}. */
    int column = -1;

    /** The cells, if they came with a type. */
    @Nullable
    TypedColumn typed;

    /**
     * The cells as runs of rows that have the very same value, as those have that a program makes of one record. Rows
     * between the runs lack the key.
     */
    Value[] values = new Value[0];

    int[] starts = new int[0];
    int[] ends = new int[0];
    int runs;

    /** What the last run's value was before it was unwrapped, or null if the run must not grow. */
    private @Nullable Value lastWritten;

    boolean present;

    /** Whether some cell is neither null nor an object that is split. */
    boolean hasValues;

    private final IdentityHashMap<Keys, @Nullable Cells[]> shapes = new IdentityHashMap<>();
    private @Nullable Keys lastKeys;
    private @Nullable Cells[] lastMembers = new Cells[0];

    Cells(Field field) {
        this.field = field;
    }

    /** Adds a row to the last run, if it belongs there. */
    @SuppressWarnings("ReferenceEquality") // Comparing contents would cost more than it saves.
    boolean extend(int row, Value written) {
        if (written != lastWritten || ends[runs - 1] != row) {
            return false;
        }
        ends[runs - 1]++;
        return true;
    }

    void addRun(int start, int end, Value value, @Nullable Value written) {
        if (runs == values.length) {
            values = Arrays.copyOf(values, Math.max(16, 2 * runs));
            starts = Arrays.copyOf(starts, values.length);
            ends = Arrays.copyOf(ends, values.length);
        }
        values[runs] = value;
        starts[runs] = start;
        ends[runs++] = end;
        lastWritten = written;
    }

    /** The cells for each of an object's keys, which are looked up only when its shape is new. */
    @Nullable
    Cells[] members(Keys keys, Function<Keys, @Nullable Cells[]> resolve) {
        if (keys != lastKeys) {
            @Nullable Cells[] members = shapes.get(keys);
            if (members == null) {
                members = resolve.apply(keys);
                if (shapes.size() == MOST_SHAPES) {
                    shapes.clear();
                }
                if (keys.isShared()) {
                    shapes.put(keys, members);
                }
            }
            lastKeys = keys;
            lastMembers = members;
        }
        return lastMembers;
    }

    /** As {@link #members}, if the keys are those of the last object. */
    @Nullable
    Cells @Nullable [] repeatedMembers(Keys keys) {
        return keys == lastKeys ? lastMembers : null;
    }

    void clear() {
        Arrays.fill(values, 0, runs, Value.NULL);
        runs = 0;
        lastWritten = null;
        column = -1;
        typed = null;
        present = false;
        hasValues = false;
    }
}
