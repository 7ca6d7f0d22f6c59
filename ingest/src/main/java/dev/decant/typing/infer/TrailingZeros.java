package dev.decant.typing.infer;

import dev.decant.typing.scan.CellFlags;
import java.io.Serializable;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether the trailing zeros of one input's column mean something. A program that writes numbers pads all
 * fractions or none, so {@code 1.1} beside {@code 1.10}, or {@code 2.7} beside {@code 3.10}, are codes.
 *
 * <p>Only numbers that need one or two digits after the mark are looked at. Each is a bit, so memory is bounded. Those
 * of five digits or so share their bits, so that a match among them is only worth a warning.
 */
final class TrailingZeros implements Serializable {
    private static final long serialVersionUID = 1L;

    static final int NONE = -1;

    private static final int BITS = 30_000;

    // A key is a number's bit, and then these, which choose its set.
    private static final int PADDED = 1;
    private static final int HUNDREDTHS = 2;
    private static final int COMMA = 4;
    private static final int NEGATIVE = 8;
    private static final int LARGE = 16;
    private static final int SETS = 32;

    final String input;

    /** The input's first cell that is padded. */
    ValueStats.@Nullable Example example;

    private final @Nullable BitSet[] sets = new BitSet[SETS];

    TrailingZeros(String input) {
        this.input = input;
    }

    /** What {@link #add} takes for the digits of a number that is not zero, or {@link #NONE}. */
    static int key(long digits, int scale, boolean comma) {
        long shortest = Math.abs(digits);
        int needed = scale;
        while (needed > 1 && shortest % 10 == 0) {
            shortest /= 10;
            needed--;
        }
        int set = (needed < scale ? PADDED : 0)
                | (needed == 2 ? HUNDREDTHS : 0)
                | (comma ? COMMA : 0)
                | (digits < 0 ? NEGATIVE : 0)
                | (shortest >= BITS ? LARGE : 0);
        return needed > 2 ? NONE : SETS * (int) (shortest % BITS) + set;
    }

    void add(int key) {
        set(key % SETS).set(key / SETS);
    }

    /** Adds another piece of the same input. */
    void add(TrailingZeros later) {
        example = example != null ? example : later.example;
        for (int index = 0; index < SETS; index++) {
            if (later.sets[index] != null) {
                set(index).or(later.sets[index]);
            }
        }
    }

    /** What the numbers so far say of their column. More numbers never take a flag away. */
    long flags() {
        long flags = 0;
        for (int index = 0; index < SETS; index += 2) {
            BitSet bare = sets[index];
            BitSet padded = sets[index | PADDED];
            if (bare != null && padded != null) {
                flags |= compare(index, bare, padded);
            }
        }
        return flags;
    }

    private static long compare(int set, BitSet bare, BitSet padded) {
        boolean meet = bare.intersects(padded);
        // Versions and sections are small, positive and written with points.
        boolean likeVersions = (set & (COMMA | NEGATIVE | LARGE)) == 0;
        boolean codes = (meet && (set & LARGE) == 0) || (likeVersions && (set & HUNDREDTHS) == 0);
        return (meet || likeVersions ? CellFlags.UNEVENLY_PADDED : 0) | (codes ? CellFlags.DOTTED_CODES : 0);
    }

    private BitSet set(int index) {
        BitSet set = sets[index];
        if (set == null) {
            set = new BitSet();
            sets[index] = set;
        }
        return set;
    }
}
