package dev.decant.json;

/** Checks and walks UTF-8 without decoding it to Java strings. */
public final class Utf8 {
    private static final int LONG_TEXT = 64;

    private Utf8() {}

    /** The index of the first sequence in the range that is malformed or cut short, or -1 if there is none. */
    public static int firstInvalid(byte[] bytes, int from, int to) {
        int index = skipAscii(bytes, from, to);
        if (to - index > LONG_TEXT && Utf8Automaton.accepts(bytes, index, to)) {
            return -1;
        }
        while (index < to) {
            int length = validLength(bytes, index, to);
            if (length == 0) {
                return index;
            }
            index = skipAscii(bytes, index + length, to);
        }
        return -1;
    }

    /** The index of the first byte in the range that is not ASCII, or {@code to}. */
    public static int skipAscii(byte[] bytes, int from, int to) {
        int index = from;
        while (index <= to - 4 * Long.BYTES && (fourWords(bytes, index) & Words.TOP_BITS) == 0) {
            index += 4 * Long.BYTES;
        }
        while (index <= to - Long.BYTES && (Words.read(bytes, index) & Words.TOP_BITS) == 0) {
            index += Long.BYTES;
        }
        while (index < to && bytes[index] >= 0) {
            index++;
        }
        return index;
    }

    /** The number of code points in valid UTF-8. */
    public static int countCodePoints(byte[] bytes, int from, int to) {
        int index = skipAscii(bytes, from, to);
        int count = index - from;
        for (; index <= to - Long.BYTES; index += Long.BYTES) {
            long word = Words.read(bytes, index);
            long continuations = (word & ~(word << 1) & Words.TOP_BITS) >>> 7;
            count += Long.BYTES - (int) ((continuations * Words.ONES) >>> 56);
        }
        for (; index < to; index++) {
            count += isContinuation(bytes[index]) ? 0 : 1;
        }
        return count;
    }

    /** The length of the sequence that a valid first byte begins. */
    public static int sequenceLength(byte first) {
        return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
    }

    /** The code point of the valid sequence at an index. */
    public static int codePointAt(byte[] bytes, int index) {
        int length = sequenceLength(bytes[index]);
        int codePoint = length == 1 ? bytes[index] : bytes[index] & (0x7F >> length);
        for (int offset = 1; offset < length; offset++) {
            codePoint = codePoint << 6 | (bytes[index + offset] & 0x3F);
        }
        return codePoint;
    }

    /** The length of the sequence that starts with a byte beyond ASCII, or 0 if it is not valid. */
    static int validLength(byte[] bytes, int index, int to) {
        int first = bytes[index] & 0xFF;
        if (first < 0xC2 || first > 0xF4) {
            return 0;
        }
        int length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        if (length > to - index) {
            return 0;
        }
        // The second byte's range rules out overlong forms, surrogates and whatever lies past U+10FFFF.
        int second = bytes[index + 1] & 0xFF;
        int lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
        int highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
        boolean valid = second >= lowest
                && second <= highest
                && (length < 3 || isContinuation(bytes[index + 2]))
                && (length < 4 || isContinuation(bytes[index + 3]));
        return valid ? length : 0;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    private static long fourWords(byte[] bytes, int index) {
        return Words.read(bytes, index)
                | Words.read(bytes, index + 8)
                | Words.read(bytes, index + 16)
                | Words.read(bytes, index + 24);
    }
}
