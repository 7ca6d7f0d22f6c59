package dev.decant.json;

/**
 * Checks UTF-8 with no branch on the length of a sequence, which mixed scripts make unpredictable. A state is a bit
 * offset, and the table gives for each byte a word that holds the next state at each state's offset.
 */
final class Utf8Automaton {
    /** Zero is the state of failure, so that a byte with no transition leads there and stays. */
    private static final int WHOLE = 6;

    private static final int NEEDS_ONE = 12;
    private static final int NEEDS_TWO = 18;
    private static final int NEEDS_THREE = 24;
    private static final int AFTER_E0 = 30;
    private static final int AFTER_ED = 36;
    private static final int AFTER_F0 = 42;
    private static final int AFTER_F4 = 48;
    private static final int STATE_MASK = 63;
    private static final int BLOCK = 32;
    private static final long[] NEXT = new long[256];

    static {
        allow(WHOLE, 0x00, 0x7F, WHOLE);
        allow(WHOLE, 0xC2, 0xDF, NEEDS_ONE);
        allow(WHOLE, 0xE0, 0xE0, AFTER_E0);
        allow(WHOLE, 0xE1, 0xEC, NEEDS_TWO);
        allow(WHOLE, 0xED, 0xED, AFTER_ED);
        allow(WHOLE, 0xEE, 0xEF, NEEDS_TWO);
        allow(WHOLE, 0xF0, 0xF0, AFTER_F0);
        allow(WHOLE, 0xF1, 0xF3, NEEDS_THREE);
        allow(WHOLE, 0xF4, 0xF4, AFTER_F4);
        allow(NEEDS_ONE, 0x80, 0xBF, WHOLE);
        allow(NEEDS_TWO, 0x80, 0xBF, NEEDS_ONE);
        allow(NEEDS_THREE, 0x80, 0xBF, NEEDS_TWO);
        allow(AFTER_E0, 0xA0, 0xBF, NEEDS_ONE);
        allow(AFTER_ED, 0x80, 0x9F, NEEDS_ONE);
        allow(AFTER_F0, 0x90, 0xBF, NEEDS_TWO);
        allow(AFTER_F4, 0x80, 0x8F, NEEDS_TWO);
    }

    private Utf8Automaton() {}

    static boolean accepts(byte[] bytes, int from, int to) {
        int state = WHOLE;
        int index = from;
        while (index < to && state != 0) {
            index = state == WHOLE ? Utf8.skipAscii(bytes, index, to) : index;
            int end = index + Math.min(BLOCK, to - index);
            state = run(state, bytes, index, end);
            index = end;
        }
        return state == WHOLE;
    }

    private static int run(int start, byte[] bytes, int from, int to) {
        long state = start;
        for (int index = from; index < to; index++) {
            // A shift looks only at the lowest six bits of its distance.
            state = NEXT[bytes[index] & 0xFF] >>> (int) state;
        }
        return (int) state & STATE_MASK;
    }

    private static void allow(int state, int firstByte, int lastByte, int next) {
        for (int value = firstByte; value <= lastByte; value++) {
            NEXT[value] |= (long) next << state;
        }
    }
}
