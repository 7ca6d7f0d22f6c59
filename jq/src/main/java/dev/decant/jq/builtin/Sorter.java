package dev.decant.jq.builtin;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.Arrays;

/**
 * A stable sort that mostly moves longs, and so seldom looks at a key. Each long has a key's leading bits above its
 * position; the keys that those bits do not tell apart are then sorted by the bits that follow.
 */
final class Sorter {
    private static final int MAX_INSERTED = 6;
    private static final int RANKED_BYTES = 7;
    private static final int MAX_RANKED_OFFSET = 40 * RANKED_BYTES;

    private final Value[] keys;
    private final int[] order;
    private final long[] packed;
    private final int positionBits;

    private Sorter(Value[] keys) {
        this.keys = keys;
        this.order = new int[keys.length];
        this.packed = new long[keys.length];
        this.positionBits = Integer.SIZE - Integer.numberOfLeadingZeros(keys.length);
        for (int index = 0; index < order.length; index++) {
            order[index] = index;
        }
    }

    /** The positions of the keys, from the least key to the greatest. */
    static int[] order(Value[] keys) {
        Sorter sorter = new Sorter(keys);
        sorter.sort(0, keys.length, 0);
        return sorter.order;
    }

    /** Sorts a part of the order, in which all strings agree on the bytes before an offset. */
    private void sort(int from, int to, int offset) {
        if (to - from <= MAX_INSERTED) {
            insert(from, to);
            return;
        }
        long least = Long.MAX_VALUE;
        long greatest = 0;
        for (int index = from; index < to; index++) {
            packed[index] = rank(keys[order[index]], offset);
            least = Math.min(least, packed[index]);
            greatest = Math.max(greatest, packed[index]);
        }
        if (least < greatest) {
            sortByRank(from, to, least, greatest);
            sortTies(from, to, offset);
        } else if (!isSorted(from, to)) {
            if (keys[order[from]] instanceof JsonString && offset < MAX_RANKED_OFFSET) {
                sort(from, to, offset + RANKED_BYTES);
            } else {
                compareAll(from, to);
            }
        }
    }

    private void sortByRank(int from, int to, long least, long greatest) {
        int dropped = Math.max(0, positionBits + 1 - Long.numberOfLeadingZeros(greatest - least));
        for (int index = from; index < to; index++) {
            packed[index] = (packed[index] - least) >>> dropped << positionBits | order[index];
        }
        Arrays.sort(packed, from, to);
        for (int index = from; index < to; index++) {
            order[index] = (int) (packed[index] & ((1L << positionBits) - 1));
        }
    }

    private void sortTies(int from, int to, int offset) {
        int start = from;
        while (start < to) {
            int end = start + 1;
            while (end < to && (packed[end] ^ packed[start]) >>> positionBits == 0) {
                end++;
            }
            sort(start, end, offset);
            start = end;
        }
    }

    private void insert(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            int position = order[next];
            int at = next;
            for (; at > from && keys[order[at - 1]].compareTo(keys[position]) > 0; at--) {
                order[at] = order[at - 1];
            }
            order[at] = position;
        }
    }

    private boolean isSorted(int from, int to) {
        int index = from + 1;
        while (index < to && keys[order[index - 1]].compareTo(keys[order[index]]) <= 0) {
            index++;
        }
        return index == to;
    }

    private void compareAll(int from, int to) {
        Integer[] positions = new Integer[to - from];
        Arrays.setAll(positions, index -> order[from + index]);
        Arrays.sort(positions, (left, right) -> keys[left].compareTo(keys[right]));
        for (int index = from; index < to; index++) {
            order[index] = positions[index - from];
        }
    }

    /** The kind in the top bits, and below it the leading bits of a number, a string or an array's first element. */
    private static long rank(Value key, int offset) {
        long leading = 0;
        if (key instanceof JsonNumber number && !Double.isNaN(number.doubleValue())) {
            long bits = Double.doubleToLongBits(number.doubleValue() + 0.0);
            leading = bits < 0 ? ~bits : bits | Long.MIN_VALUE;
        } else if (key instanceof JsonString text) {
            for (int index = offset; index < offset + Long.BYTES; index++) {
                int unit = index < text.byteLength() ? text.bytes()[text.start() + index] & 0xFF : 0;
                leading = leading << Byte.SIZE | unit;
            }
        } else if (key instanceof JsonArray array && !array.isEmpty()) {
            leading = rank(array.valueAt(0), 0) << 1;
        }
        return (long) key.kind().ordinal() << 60 | leading >>> 4;
    }
}
