package dev.decant.schema;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Typed rows, a vector for each column that has a value in them. A column is known by its slot, a small number that
 * is the same in all batches of one pass; so is its type. Names and order are settled only at the end.
 */
public final class RowBatch {
    private int rows;
    private @Nullable ColumnVector[] vectors = new ColumnVector[0];
    private boolean[] present = new boolean[0];

    /** Empties the batch for reuse, keeping its vectors' memory. */
    public void reset(int newRows) {
        rows = newRows;
        Arrays.fill(present, false);
    }

    /** Adds a slot's vector, ready to be filled. */
    public ColumnVector add(int slot, ColumnType type) {
        reach(slot);
        ColumnVector vector = vectors[slot];
        if (vector == null) {
            vector = new ColumnVector();
            vectors[slot] = vector;
        }
        vector.reset(type, rows);
        present[slot] = true;
        return vector;
    }

    /** Takes a slot's vector out again, which makes the column null in every row. */
    public void clear(int slot) {
        present[slot] = false;
    }

    /** As {@link #clear}, but the vector is the caller's from here on. */
    public ColumnVector take(int slot) {
        ColumnVector vector = requireNonNull(vector(slot));
        present[slot] = false;
        vectors[slot] = null;
        return vector;
    }

    /** Keeps a vector for when a slot is next added, unless it has one already. */
    public boolean offer(int slot, ColumnVector spare) {
        reach(slot);
        boolean lacks = vectors[slot] == null;
        vectors[slot] = lacks ? spare : vectors[slot];
        return lacks;
    }

    /** Takes out the rows that are marked. */
    public void remove(boolean[] marked) {
        for (int slot = 0; slot < slots(); slot++) {
            ColumnVector vector = vector(slot);
            if (vector != null) {
                vector.remove(marked);
            }
        }
        for (int row = rows - 1; row >= 0; row--) {
            rows -= marked[row] ? 1 : 0;
        }
    }

    public int rows() {
        return rows;
    }

    /** A number above every slot in this batch. */
    public int slots() {
        return vectors.length;
    }

    /** A slot's vector, or null if the column is null in every row. */
    public @Nullable ColumnVector vector(int slot) {
        return slot < present.length && present[slot] ? vectors[slot] : null;
    }

    private void reach(int slot) {
        if (slot >= vectors.length) {
            vectors = Arrays.copyOf(vectors, slot + 1 + slot / 2);
            present = Arrays.copyOf(present, vectors.length);
        }
    }
}
