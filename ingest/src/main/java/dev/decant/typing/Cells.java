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

    /** By row; null where the row lacks the key. */
    @Nullable
    Value[] values = new Value[0];

    boolean present;

    /** Whether some cell is neither null nor an object that is split. */
    boolean hasValues;

    private final IdentityHashMap<Keys, @Nullable Cells[]> shapes = new IdentityHashMap<>();
    private @Nullable Keys lastKeys;
    private @Nullable Cells[] lastMembers = new Cells[0];

    Cells(Field field) {
        this.field = field;
    }

    void set(int row, Value value) {
        if (row >= values.length) {
            values = Arrays.copyOf(values, Math.min(Slice.MOST_ROWS, Math.max(16, 2 * row)));
        }
        values[row] = value;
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

    void clear(int rows) {
        Arrays.fill(values, 0, Math.min(rows, values.length), null);
        column = -1;
        typed = null;
        present = false;
        hasValues = false;
    }
}
