package dev.decant.parquet;

import dev.decant.json.ByteSink;
import dev.decant.json.Words;
import java.util.Arrays;

/**
 * A prefix code for all 256 bytes, written as Zstandard writes its literals (RFC 8878, section 4.2). It is made from
 * one page and serves many, on any thread.
 */
final class HuffmanCode {
    private static final int SYMBOLS = 256;
    private static final int LONGEST = 11;

    /** An entry of a table has a code above these bits, and its length in them. */
    private static final int LENGTH_BITS = 6;

    private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;

    /** So many bits can wait in a word, clear of the lengths that come with their codes. */
    private static final int MOST_WAITING = Long.SIZE - LENGTH_BITS;

    private final byte[] description;
    private final int[] singles = new int[SYMBOLS];

    /** By two bytes, which halves the work for each. Their codes are in the highest bits, and their length in the lowest. */
    private final long[] pairs = new long[SYMBOLS * SYMBOLS];

    /** Takes the result of {@link #lengthsFor}. */
    HuffmanCode(int[] lengths) {
        int longest = Arrays.stream(lengths).max().orElseThrow();
        int code = 0;
        for (int length = longest; length > 0; length--, code >>= 1) {
            for (int symbol = 0; symbol < SYMBOLS; symbol++) {
                if (lengths[symbol] == length) {
                    singles[symbol] = code++ << LENGTH_BITS | length;
                }
            }
        }
        for (int second = 0; second < SYMBOLS; second++) {
            addPairsEndingIn(second);
        }
        // The last weight follows from the others.
        int[] weights = new int[SYMBOLS - 1];
        for (int symbol = 0; symbol < weights.length; symbol++) {
            weights[symbol] = longest + 1 - lengths[symbol];
        }
        description = HuffmanWeights.describe(weights);
    }

    /** How often each byte occurs. */
    static int[] count(byte[] bytes, int size) {
        int[] counts = new int[SYMBOLS];
        for (int at = 0; at < size; at++) {
            counts[bytes[at] & 0xFF]++;
        }
        return counts;
    }

    /** Starts with the longest codes, and spends the room that is left wherever it saves the most. */
    static int[] lengthsFor(int[] counts) {
        int[] lengths = new int[SYMBOLS];
        Arrays.fill(lengths, LONGEST);
        for (int room = (1 << LONGEST) - SYMBOLS; room > 0; ) {
            int chosen = worthiest(counts, lengths, room);
            room -= 1 << (LONGEST - lengths[chosen]--);
        }
        return lengths;
    }

    /** The bytes that codes of these lengths would take. */
    static int sizeUnder(int[] lengths, int[] counts) {
        long bits = 0;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            bits += (long) lengths[symbol] * counts[symbol];
        }
        return (int) (bits / Byte.SIZE);
    }

    int sizeOf(int[] counts) {
        return sizeUnder(
                Arrays.stream(singles).map(entry -> entry & LENGTH_MASK).toArray(), counts);
    }

    byte[] description() {
        return description;
    }

    /** Appends one stream. It is read from its end, so the last byte is written first. */
    void encode(byte[] source, int from, int to, ByteSink out) {
        byte[] target = out.reserve((to - from) / Byte.SIZE * LONGEST + 4 * Long.BYTES);
        long[] table = pairs;
        int mask = table.length - 1;
        int size = out.size();
        // The codes enter at the top, and push the earlier ones down.
        long word = 0;
        int bits = 0;
        int at = to;
        for (; at - Long.BYTES >= from; at -= Long.BYTES) {
            long bytes = Words.read(source, at - Long.BYTES);
            long first = table[(int) (bytes >>> 48) & mask];
            long second = table[(int) (bytes >>> 32) & mask];
            long third = table[(int) (bytes >>> 16) & mask];
            long fourth = table[(int) bytes & mask];
            int later = (int) (third + fourth) & LENGTH_MASK;
            word = (word >>> first | first) >>> second | second;
            bits += (int) (first + second) & LENGTH_MASK;
            if (bits + later > MOST_WAITING) {
                Words.write(target, size, word >>> -bits);
                size += bits >>> 3;
                bits &= 7;
            }
            word = (word >>> third | third) >>> fourth | fourth;
            bits += later;
            Words.write(target, size, word >>> -bits);
            size += bits >>> 3;
            bits &= 7;
        }
        out.setSize(size);
        endStream(source, from, at, word >>> 1 >>> ~bits, bits, out);
    }

    private void endStream(byte[] source, int from, int to, long pending, int pendingBits, ByteSink out) {
        BitWriter stream = new BitWriter(out);
        stream.write((int) pending, pendingBits);
        for (int at = to - 1; at >= from; at--) {
            int entry = singles[source[at] & 0xFF];
            stream.write(entry >>> LENGTH_BITS, entry & LENGTH_MASK);
        }
        stream.endWithMark();
    }

    private void addPairsEndingIn(int second) {
        int low = singles[second];
        for (int first = 0; first < SYMBOLS; first++) {
            int high = singles[first];
            long codes = low >>> LENGTH_BITS | (long) (high >>> LENGTH_BITS) << (low & LENGTH_MASK);
            int length = (low + high) & LENGTH_MASK;
            pairs[second << Byte.SIZE | first] = codes << -length | length;
        }
    }

    /** Shortening a code by a bit saves its count, and takes as much room again as it has. */
    private static int worthiest(int[] counts, int[] lengths, int room) {
        int chosen = 0;
        long best = -1;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            long worth = (2L * counts[symbol] + 1) << lengths[symbol];
            if (worth > best && 1 << (LONGEST - lengths[symbol]) <= room) {
                best = worth;
                chosen = symbol;
            }
        }
        return chosen;
    }
}
