package dev.decant.decode;

import java.util.Arrays;

/** Notes whether all of a text's bytes past ASCII form characters of UTF-8, as those of no other encoding do for long. */
final class Utf8Lookalike {
    private final byte[] first = new byte[4];
    private int firstLength;
    private boolean hasWholeCharacter;
    private boolean isRuledOut;

    /** How many bytes the character at hand still needs. */
    private int owed;

    void addAscii() {
        isRuledOut |= owed > 0;
    }

    void add(byte[] bytes, int from, int to) {
        for (int at = from; at < to && !isRuledOut; at++) {
            int code = bytes[at] & 0xFF;
            if (code < 0x80) {
                addAscii();
                continue;
            }
            isRuledOut = owed > 0 ? code >= 0xC0 : code < 0xC2 || code > 0xF4;
            owed = owed > 0 ? owed - 1 : code < 0xE0 ? 1 : code < 0xF0 ? 2 : 3;
            if (!hasWholeCharacter) {
                first[firstLength++] = bytes[at];
                hasWholeCharacter = owed == 0;
            }
        }
    }

    boolean isUtf8() {
        return hasWholeCharacter && !isRuledOut && owed == 0;
    }

    /** The first character past ASCII. */
    byte[] first() {
        return Arrays.copyOf(first, firstLength);
    }
}
