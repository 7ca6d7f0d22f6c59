package dev.decant.typing;

import dev.decant.json.Words;
import java.util.Arrays;

/** Finds an earlier row of a column with the same short text. Most columns repeat a few values, which are read once. */
final class RecentCells {
    private static final int BITS = 10;
    private static final int FEWEST_ROWS = 256;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final long[] texts = new long[1 << BITS];
    private final int[] rows = new int[1 << BITS];

    /** Turns to a column, and says whether that has enough rows to be worth the while. */
    boolean begin(int rowCount) {
        if (rowCount >= FEWEST_ROWS) {
            Arrays.fill(texts, 0);
        }
        return rowCount >= FEWEST_ROWS;
    }

    /** The earlier row, or -1, in which case this one is remembered. The text is not empty. */
    int find(int row, byte[] data, int from, int to) {
        int length = to - from;
        if (length >= Long.BYTES || from + Long.BYTES > data.length) {
            return -1;
        }
        long text = Words.read(data, from) << (Long.SIZE - Byte.SIZE * length) | length;
        int place = (int) ((text * MULTIPLIER) >>> (Long.SIZE - BITS));
        if (texts[place] == text) {
            return rows[place];
        }
        texts[place] = text;
        rows[place] = row;
        return -1;
    }
}
