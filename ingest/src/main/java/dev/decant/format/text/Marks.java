package dev.decant.format.text;

import static dev.decant.json.Words.ONES;
import static dev.decant.json.Words.TOP_BITS;

import dev.decant.json.Words;

/**
 * The bytes of a text that can matter to a {@link RowScanner}: delimiters, quotes and control characters. Each block of
 * 64 bytes has a word, with a bit set for each of them.
 */
final class Marks {
    static final int BLOCK = Long.SIZE;
    static final int BLOCK_SHIFT = 6;

    /** By block. In the last one, some bits may lie past the end of the text. */
    long[] words = new long[0];

    private long separators;

    /** Rules out bytes beyond ASCII, unless the separator is one. */
    private long wide;

    // The JIT would put these together afresh at each use if they were constants, in four instructions.
    private long pastQuote = (0x80 - 0x21) * ONES;
    private long pastZero = ~TOP_BITS;
    private long gather = 0x0002040810204081L;

    /** Turns to a text. */
    void find(byte[] text, int end, int separator) {
        separators = (separator & 0x7F) * ONES;
        wide = (separator & 0x80) == 0 ? TOP_BITS : 0;
        int blocks = (end + BLOCK - 1) >>> BLOCK_SHIFT;
        long[] found = words.length < blocks ? new long[Buffers.roomFor(blocks)] : words;
        for (int block = 0, at = 0; block < blocks; block++, at += BLOCK) {
            found[block] = ~(othersInHalf(text, at) | othersInHalf(text, at + BLOCK / 2) << Integer.SIZE);
        }
        words = found;
    }

    /** The first mark from a place on, of which there must be one. */
    int next(int place) {
        int block = place >>> BLOCK_SHIFT;
        long bits = words[block] & (-1L << place);
        while (bits == 0) {
            bits = words[++block];
        }
        return placeOf(block, bits);
    }

    static int placeOf(int block, long bits) {
        return (block << BLOCK_SHIFT) + Long.numberOfTrailingZeros(bits);
    }

    private long othersInHalf(byte[] text, int at) {
        return others(text, at) | others(text, at + 8) << 8 | others(text, at + 16) << 16 | others(text, at + 24) << 24;
    }

    /** A bit for each of eight bytes that is no mark. */
    private long others(byte[] text, int at) {
        long word = Words.read(text, at);
        long ascii = word & ~TOP_BITS;
        // Flipping one bit swaps the quote with the space, which puts it next to the control characters.
        long ordinary = ((ascii ^ 0x02 * ONES) + pastQuote) & ((ascii ^ separators) + pastZero);
        return (((ordinary & TOP_BITS) | (word & wide)) * gather) >>> 56;
    }
}
