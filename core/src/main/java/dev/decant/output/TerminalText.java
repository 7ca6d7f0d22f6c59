package dev.decant.output;

import java.util.Locale;

/** Makes untrusted text safe to show on a terminal, and measures it in the terminal's columns. */
public final class TerminalText {
    private static final int ZERO_WIDTH_JOINER = 0x200D;
    private static final int EMOJI_PRESENTATION = 0xFE0F;

    /** Inclusive ranges of the code points that take two columns: East Asian scripts and emoji. */
    private static final int[][] WIDE = {
        {0x1100, 0x115F},
        {0x231A, 0x231B},
        {0x2329, 0x232A},
        {0x23E9, 0x23EC},
        {0x23F0, 0x23F0},
        {0x23F3, 0x23F3},
        {0x25FD, 0x25FE},
        {0x2614, 0x2615},
        {0x2648, 0x2653},
        {0x267F, 0x267F},
        {0x2693, 0x2693},
        {0x26A1, 0x26A1},
        {0x26AA, 0x26AB},
        {0x26BD, 0x26BE},
        {0x26C4, 0x26C5},
        {0x26CE, 0x26CE},
        {0x26D4, 0x26D4},
        {0x26EA, 0x26EA},
        {0x26F2, 0x26F3},
        {0x26F5, 0x26F5},
        {0x26FA, 0x26FA},
        {0x26FD, 0x26FD},
        {0x2705, 0x2705},
        {0x270A, 0x270B},
        {0x2728, 0x2728},
        {0x274C, 0x274C},
        {0x274E, 0x274E},
        {0x2753, 0x2755},
        {0x2757, 0x2757},
        {0x2795, 0x2797},
        {0x27B0, 0x27B0},
        {0x27BF, 0x27BF},
        {0x2B1B, 0x2B1C},
        {0x2B50, 0x2B50},
        {0x2B55, 0x2B55},
        {0x2E80, 0x303E},
        {0x3041, 0x4DBF},
        {0x4E00, 0xA4CF},
        {0xA960, 0xA97F},
        {0xAC00, 0xD7A3},
        {0xF900, 0xFAFF},
        {0xFE10, 0xFE19},
        {0xFE30, 0xFE6F},
        {0xFF01, 0xFF60},
        {0xFFE0, 0xFFE6},
        {0x16FE0, 0x1B2FF},
        {0x1F191, 0x1F19A},
        {0x1F200, 0x1F64F},
        {0x1F680, 0x1F6FF},
        {0x1F7E0, 0x1F7F0},
        {0x1F90C, 0x1F9FF},
        {0x1FA70, 0x1FAFF},
        {0x20000, 0x3FFFD}
    };

    private TerminalText() {}

    /** Spells out every character that would move the cursor, start an escape sequence or reorder the line. */
    public static String harmless(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (steersTerminal(character)) {
                        shown.append(String.format(Locale.ROOT, "\\u%04x", (int) character));
                    } else {
                        shown.append(character);
                    }
                }
            }
        }
        return shown.toString();
    }

    /** The columns that harmless text takes. */
    public static int width(String text) {
        int width = 0;
        int previous = 0;
        for (int index = 0; index < text.length(); index += Character.charCount(previous)) {
            int codePoint = text.codePointAt(index);
            width += width(codePoint, previous);
            previous = codePoint;
        }
        return width;
    }

    /** Cuts harmless text to at most so many columns, ending it with an ellipsis if anything is missing. */
    public static String fit(String text, int columns) {
        if (width(text) <= columns) {
            return text;
        }
        int width = 0;
        int previous = 0;
        for (int index = 0; ; index += Character.charCount(previous)) {
            int codePoint = text.codePointAt(index);
            width += width(codePoint, previous);
            if (width >= columns) {
                return text.substring(0, index) + "…";
            }
            previous = codePoint;
        }
    }

    private static boolean steersTerminal(char character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    private static int width(int codePoint, int previous) {
        if (codePoint < 0x300) {
            return 1;
        }
        if (codePoint == EMOJI_PRESENTATION) {
            return isWide(previous) ? 0 : 1;
        }
        int type = Character.getType(codePoint);
        boolean skinTone = codePoint >= 0x1F3FB && codePoint <= 0x1F3FF;
        boolean hangulTail = codePoint >= 0x1160 && codePoint <= 0x11FF;
        if (type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.FORMAT
                || hangulTail
                || (skinTone && isWide(previous))
                || (previous == ZERO_WIDTH_JOINER && type == Character.OTHER_SYMBOL)) {
            return 0;
        }
        return isWide(codePoint) ? 2 : 1;
    }

    private static boolean isWide(int codePoint) {
        for (int[] range : WIDE) {
            if (codePoint <= range[1]) {
                return codePoint >= range[0];
            }
        }
        return false;
    }
}
