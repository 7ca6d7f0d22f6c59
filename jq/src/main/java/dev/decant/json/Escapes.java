package dev.decant.json;

/** Turns the escapes of JSON strings into characters, and back. */
final class Escapes {
    private static final int DELETE = 0x7F;
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;
    private static final String ESCAPE_LETTERS = "\"\\/bfnrt";
    private static final String ESCAPED_CHARACTERS = "\"\\/\b\f\n\r\t";

    private Escapes() {}

    /** Whether JSON output would escape nothing in the range. */
    static boolean isPlain(byte[] bytes, int start, int end) {
        return skipPlain(bytes, start, end) == end;
    }

    /** Whether a backslash and this letter make an escape of two characters. */
    static boolean isLetter(int letter) {
        return ESCAPE_LETTERS.indexOf(letter) >= 0;
    }

    /** The value of four hexadecimal digits, or a negative number if they are not that. */
    static int hexValue(byte[] bytes, int start) {
        int value = 0;
        for (int index = start; index < start + 4; index++) {
            value = value << 4 | Character.digit(bytes[index], 16);
        }
        return value;
    }

    /** Decodes the inside of a string that the tokenizer has accepted. */
    static JsonString decode(byte[] bytes, int start, int end) {
        ByteSink text = new ByteSink(end - start + 2 * Long.BYTES);
        int index = start;
        for (int escape; (escape = Words.indexOf(bytes, index, end, '\\')) >= 0; ) {
            text.append(bytes, index, escape);
            if (bytes[escape + 1] != 'u') {
                text.append(ESCAPED_CHARACTERS.charAt(ESCAPE_LETTERS.indexOf(bytes[escape + 1])));
                index = escape + 2;
                continue;
            }
            int codePoint = hexValue(bytes, escape + 2);
            index = escape + 6;
            if (Character.isHighSurrogate((char) codePoint)) {
                codePoint = Character.toCodePoint((char) codePoint, (char) hexValue(bytes, index + 2));
                index += 6;
            } else if (Character.isLowSurrogate((char) codePoint)) {
                codePoint = REPLACEMENT_CHARACTER;
            }
            text.appendCodePoint(codePoint);
        }
        text.append(bytes, index, end);
        return new JsonString(text.bytes(), 0, text.size(), 0);
    }

    /** Appends the inside of a string with jq's escapes. */
    static void encode(byte[] bytes, int start, int end, ByteSink sink) {
        int index = start;
        while (true) {
            int special = skipPlain(bytes, index, end);
            sink.append(bytes, index, special);
            if (special == end) {
                return;
            }
            int known = ESCAPED_CHARACTERS.indexOf(bytes[special]);
            if (known >= 0) {
                sink.append('\\').append(ESCAPE_LETTERS.charAt(known));
            } else {
                encodeUnit(bytes[special], sink);
            }
            index = special + 1;
        }
    }

    /** As {@link #encode}, but also escapes everything beyond ASCII. */
    static void encodeAsAscii(byte[] bytes, int start, int end, ByteSink sink) {
        int index = start;
        while (true) {
            int wide = Utf8.skipAscii(bytes, index, end);
            encode(bytes, index, wide, sink);
            if (wide == end) {
                return;
            }
            for (char unit : Character.toChars(Utf8.codePointAt(bytes, wide))) {
                encodeUnit(unit, sink);
            }
            index = wide + Utf8.sequenceLength(bytes[wide]);
        }
    }

    private static void encodeUnit(int unit, ByteSink sink) {
        sink.append('\\').append('u');
        for (int shift = 12; shift >= 0; shift -= 4) {
            sink.append(Character.forDigit(unit >> shift & 0xF, 16));
        }
    }

    private static int skipPlain(byte[] bytes, int from, int end) {
        int index = from;
        for (; index < end && index <= bytes.length - Long.BYTES; index += Long.BYTES) {
            long word = Words.read(bytes, index);
            long controls = (word - Words.ONES * ' ') & ~word & Words.TOP_BITS;
            long special = controls | Words.match(word, '"') | Words.match(word, '\\') | Words.match(word, DELETE);
            if (special != 0) {
                return Math.min(end, index + Words.first(special));
            }
        }
        for (; index < end; index++) {
            int value = bytes[index] & 0xFF;
            if (value < ' ' || value == '"' || value == '\\' || value == DELETE) {
                return index;
            }
        }
        return end;
    }
}
