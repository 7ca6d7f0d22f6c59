package dev.decant.typing.convert;

import dev.decant.schema.ColumnVector;
import dev.decant.schema.ValueTable;
import dev.decant.typing.infer.ValueStats;
import dev.decant.typing.scan.CellFlags;
import java.util.Arrays;

/**
 * Types each distinct spelling of a column once. The {@link CellReader} reads the first cell that has it, and later
 * ones get that cell's code and are counted like it. One worker has it, for as long as the column is read in one way.
 */
final class RepeatedCells {
    /** What the column's cells have turned out to be. */
    enum Verdict {
        /** They repeat, as far as can be told. */
        REPEATED,
        /** They repeat, but the values change as the input goes on, so that the table must start afresh. */
        DRIFTING,
        /** They are too varied for a dictionary. */
        DISTINCT,
        /** A table does not pay, and the writer must tell. */
        UNKNOWN
    }

    /** A table never has more values than this when a slice starts, and a slice no more rows. */
    static final int MOST_VALUES = (1 << 15) - 1;

    /** Fewer cells say little about how many values there are. */
    private static final int FEWEST_JUDGED = 2000;

    private static final int BYTES_PER_VALUE = 128;

    // Below its code, a spelling's word has a one in the counter of its kind, so that adding words counts cells.
    private static final int COUNTER_BITS = 8;
    private static final int MOST_KINDS = Spellings.CODE_SHIFT / COUNTER_BITS;
    private static final int BLOCK = Math.min(Spellings.BLOCK, (1 << COUNTER_BITS) - 1);

    /** Marks the kinds whose cells are null; no flag has this bit. */
    private static final long IS_NULL = Long.MIN_VALUE;

    private final ValueTable values = new ValueTable();
    private Spellings spellings = new Spellings(false);

    /** The flags by which each kind of cell is counted. */
    private final long[] kinds = new long[MOST_KINDS];

    private final int[] counts = new int[MOST_KINDS];
    private int kindCount;
    private long flags;
    private boolean untyped;
    private long cells;
    private long misses;
    private long strangers;

    /** Whether some number has had a decimal mark, which each input must show for itself. */
    boolean hasMarks() {
        return CellFlags.any(flags, CellFlags.MARKS);
    }

    /** Fills a vector with codes. The reader has been turned to that vector, and uses it meanwhile. */
    void read(long[] entries, byte[] text, ColumnReader reader, ColumnVector vector, ValueStats stats) {
        int rows = vector.rows();
        char[] codes = vector.codes();
        for (int from = 0; from < rows; from += BLOCK) {
            int to = Math.min(rows, from + BLOCK);
            while (!spellings.begin(entries, from, to, text)) {
                spellings = new Spellings(true);
            }
            for (int row = spellings.find(entries, from, to, text, codes);
                    row < to;
                    row = spellings.find(entries, row + 1, to, text, codes)) {
                codes[row] = readNew(entries, row, text, reader, vector);
            }
            count();
        }
        int nulls = vector.nullCount();
        int present = rows - nulls;
        for (int kind = 0; kind < kindCount; kind++) {
            stats.count(kinds[kind], counts[kind]);
            present -= kinds[kind] < 0 ? counts[kind] : 0;
        }
        Arrays.fill(counts, 0);
        flags |= stats.flags;
        untyped |= stats.untyped;
        stats.flags = flags;
        stats.untyped = untyped;
        cells += present;
        vector.reset(vector.type(), rows);
        vector.setTable(values.snapshot(), rows - present);
    }

    /** Judges the cells so far, given room for so many values. */
    Verdict judge(int room) {
        long hits = cells - misses;
        boolean isFull = values.size() > room
                || spellings.size() > room
                || values.dataSize() + spellings.tailBytes() > room * BYTES_PER_VALUE;
        if (strangers > FEWEST_JUDGED && 4 * strangers > cells) {
            return Verdict.UNKNOWN;
        } else if (cells >= FEWEST_JUDGED && cells < MOST_VALUES / 2 && 3L * MOST_VALUES * hits < cells * cells) {
            // Among n cells that are drawn from d values, about n * n / 2d repeat an earlier one.
            return Verdict.DISTINCT;
        } else if (!isFull) {
            return Verdict.REPEATED;
        } else if (hits >= 2 * misses) {
            // Filling one table after another with long spellings costs more than the row group's own dictionary.
            return spellings.takesLong ? Verdict.UNKNOWN : Verdict.DRIFTING;
        }
        return values.size() > MOST_VALUES / 2 || (values.size() <= room && 8 * hits < cells)
                ? Verdict.DISTINCT
                : Verdict.UNKNOWN;
    }

    private char readNew(long[] entries, int row, byte[] text, ColumnReader reader, ColumnVector vector) {
        long entry = entries[row];
        boolean isSpelled = Spellings.isSpelled(entry);
        if (!isSpelled && row > 0 && reader.repeat(row)) {
            return vector.codes()[row - 1];
        }
        boolean fits = reader.readByRule(row);
        boolean isNull = vector.nulls()[row];
        char code = isNull ? ValueTable.NULL : values.add(vector, row);
        misses += isNull ? 0 : 1;
        int kind = fits && isSpelled ? kindOf(ValueStats.counted(reader.lastFlags()) | (isNull ? IS_NULL : 0)) : -1;
        if (kind >= 0) {
            spellings.add(row, entry, text, (long) code << Spellings.CODE_SHIFT | 1L << (kind * COUNTER_BITS));
        } else {
            strangers++;
        }
        return code;
    }

    private void count() {
        for (int kind = 0; kind < kindCount; kind++) {
            counts[kind] += (int) (spellings.sum >>> (kind * COUNTER_BITS)) & BLOCK;
        }
        spellings.sum = 0;
    }

    /** Or -1 if there are too many kinds. */
    private int kindOf(long counted) {
        int kind = 0;
        while (kind < kindCount && kinds[kind] != counted) {
            kind++;
        }
        if (kind == kindCount && kind < MOST_KINDS) {
            kinds[kindCount++] = counted;
        }
        return kind < MOST_KINDS ? kind : -1;
    }
}
