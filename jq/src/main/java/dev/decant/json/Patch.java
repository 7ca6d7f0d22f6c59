package dev.decant.json;

import org.jspecify.annotations.Nullable;

/**
 * The values of a parsed container, with one of them replaced, added or removed. Most records are changed in a place or
 * two and then printed, so their other values need never be made.
 *
 * @param value null to remove the one at the position
 * @param depth how many patches lie on the parsed container, this one included
 */
record Patch(Container base, int position, @Nullable Value value, int depth) {
    private static final int MAX_DEPTH = 4;
    private static final int MIN_SIZE = 4;

    /** A patch on a container, or null if copying its values is the better way. */
    static @Nullable Patch on(Container base, int position, @Nullable Value value) {
        int below = base.store instanceof Patch patch ? patch.depth : base.isParsed() ? 0 : MAX_DEPTH;
        return below < MAX_DEPTH && base.size >= MIN_SIZE ? new Patch(base, position, value, below + 1) : null;
    }

    /** Where the value at an index lies in the base, or -1 if it is this patch's own. */
    int baseIndex(int index) {
        if (value == null) {
            return index < position ? index : index + 1;
        }
        return index == position ? -1 : index;
    }

    Value get(int index) {
        return index == position && value != null ? value : base.valueAt(baseIndex(index));
    }
}
