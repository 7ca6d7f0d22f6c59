package dev.decant.json;

/**
 * The {@link Tokenizer}'s reading of single tokens. It never checks for the end of the text, because a zero byte and
 * some padding follow it, and no token may hold a zero.
 */
abstract class Lexer {
    /** What a method that gives a tape entry returns for a malformed token. */
    static final long MALFORMED = -1;

    private static final long TRUE_TEXT = 0x65757274L;
    private static final long NULL_TEXT = 0x6C6C756EL;
    private static final long FALSE_TEXT = 0x65736C6166L;
    private static final boolean[] ENDS_WORD = new boolean[256];

    static {
        for (char character : " \t\r\n[]{},:\"\0".toCharArray()) {
            ENDS_WORD[character] = true;
        }
    }

    // The JIT would put these together afresh at each use if they were constants, in four instructions.
    private long ones = Words.ONES;
    private long backslashes = Words.ONES * '\\';
    private long pastQuote = Words.ONES * 0x21;
    private long aboveNine = Words.ONES * (0x80 - 10);

    final Dialect dialect;
    int lineBreaks;
    /** Rises at each thing that compact output would write differently. */
    int looseness;
    /** The end of the token that {@link #word} last read. */
    int wordEnd;

    Lexer(Dialect dialect) {
        this.dialect = dialect;
    }

    static boolean isBlank(int character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }

    final int skipBlanks(byte[] bytes, int from) {
        int position = from;
        for (int character = bytes[position]; isBlank(character); character = bytes[position]) {
            looseness++;
            position++;
            if (character == '\n') {
                lineBreaks++;
                position += Words.first(Words.read(bytes, position) ^ (Words.ONES * ' '));
            }
        }
        return position;
    }

    /** The entry of the string whose inside begins at an index. */
    final long string(byte[] bytes, int start) {
        int end = skipOrdinary(bytes, start);
        return bytes[end] == '"' && end - start <= Tape.MAX_LENGTH
                ? Tape.entry(Tape.PLAIN_STRING, start, end - start)
                : unusualString(bytes, start, end);
    }

    /** The entry of a number that has no exponent and is printed as it stands, or else {@link #MALFORMED}. */
    final long plainNumber(byte[] bytes, int start) {
        long word = Words.read(bytes, start);
        long others = notDigits(word);
        // Most numbers are short and positive, and both their point and their end are in one word.
        int point = Long.numberOfTrailingZeros(others) & -Byte.SIZE;
        int end =
                (byte) (word >>> point) == '.' ? Long.numberOfTrailingZeros(others & (others - 1)) & -Byte.SIZE : point;
        boolean plain = end < Long.SIZE && (byte) word > '0' && point > 0 && end != point + Byte.SIZE;
        return plain && endsWord((byte) (word >>> end))
                ? Tape.entry(Tape.PLAIN_NUMBER, start, end >>> 3)
                : longNumber(bytes, start);
    }

    private long notDigits(long word) {
        long digits = word ^ (Words.ONES * '0');
        return ((digits + aboveNine) | digits) & Words.TOP_BITS;
    }

    private long longNumber(byte[] bytes, int start) {
        int whole = bytes[start] == '-' ? start + 1 : start;
        int point = skipDigits(bytes, whole);
        int end = bytes[point] == '.' ? skipDigits(bytes, point + 1) : point;
        boolean plain = point > whole
                && end != point + 1
                && endsWord(bytes[end])
                && end - start <= Tape.MAX_LENGTH
                && (bytes[whole] != '0' || isPlainFromZero(bytes, whole, point, end));
        return plain ? Tape.entry(Tape.PLAIN_NUMBER, start, end - start) : MALFORMED;
    }

    private static boolean isPlainFromZero(byte[] bytes, int zero, int point, int end) {
        return point == zero + 1 && !NumberLiteral.isTiny(bytes, point + 1, end);
    }

    /** The entry of any other token without quotes: a constant, or a number in a rarer spelling. */
    final long word(byte[] bytes, int start) {
        long text = Words.read(bytes, start);
        // There is no branch on which of true and false it is, since that is often random. Only one starts with an f.
        int isFalse = ((((int) text & 0xFF) ^ 'f') - 1) >>> 31;
        int length = 4 + isFalse;
        long spelled = text & ~(-1L << (Byte.SIZE * length));
        if ((spelled == (TRUE_TEXT ^ (-isFalse & (TRUE_TEXT ^ FALSE_TEXT))) || spelled == NULL_TEXT)
                && endsWord(bytes[start + length])) {
            wordEnd = start + length;
            return spelled == NULL_TEXT
                    ? Tape.NULL_ENTRY
                    : Tape.TRUE_ENTRY ^ (-isFalse & (Tape.TRUE_ENTRY ^ Tape.FALSE_ENTRY));
        }
        return otherNumber(bytes, start);
    }

    private long otherNumber(byte[] bytes, int start) {
        int end = start;
        while (!endsWord(bytes[end])) {
            end++;
        }
        wordEnd = end;
        looseness++;
        JsonNumber number = end - start > Tape.MAX_LENGTH ? null : NumberLiteral.parse(bytes, start, end);
        return number != null && (dialect.lenient() || NumberLiteral.isStrict(number))
                ? Tape.entry(Tape.OTHER_NUMBER, start, end - start)
                : MALFORMED;
    }

    private long unusualString(byte[] bytes, int start, int from) {
        int tag = Tape.PLAIN_STRING;
        int position = from;
        for (int character = bytes[position]; character != '"'; character = bytes[position]) {
            int length;
            if (character < 0) {
                length = wideLength(bytes, position);
            } else if (character == '\\') {
                tag = Tape.ESCAPED_STRING;
                length = escapeLength(bytes, position);
            } else {
                tag = Tape.ESCAPED_STRING;
                looseness++;
                length = character < ' ' ? 0 : 1;
            }
            if (length == 0) {
                return MALFORMED;
            }
            position += length;
            if (character >= 0 && bytes[position] != '\\') {
                position = skipOrdinary(bytes, position);
            }
        }
        return position - start <= Tape.MAX_LENGTH ? Tape.entry(tag, start, position - start) : MALFORMED;
    }

    /** The length of text beyond ASCII, up to a quote, a backslash, a control character or DEL; 0 if it is not UTF-8. */
    private int wideLength(byte[] bytes, int start) {
        long previous = 0;
        for (int position = start; ; position += Long.BYTES) {
            long word = Words.read(bytes, position);
            long stops = stops(word) & ~word;
            long misfits = Utf8.misfits(previous, word);
            if ((stops | misfits) != 0) {
                return (misfits & (stops ^ (stops - 1))) == 0 ? position + Words.first(stops) - start : 0;
            }
            previous = word;
        }
    }

    /** The length of the escape at a backslash, or 0 if it is malformed. */
    private int escapeLength(byte[] bytes, int backslash) {
        int letter = bytes[backslash + 1];
        if (letter != 'u') {
            looseness += letter == '/' ? 1 : 0;
            return Escapes.isLetter(letter) ? 2 : 0;
        }
        looseness++;
        return Escapes.unicodeLength(bytes, backslash, bytes.length, dialect.lenient());
    }

    /** Stops at a quote, a backslash, a control character, DEL, or a byte beyond ASCII. */
    private int skipOrdinary(byte[] bytes, int from) {
        int position = from;
        while (true) {
            long stops = stops(Words.read(bytes, position));
            if (stops != 0) {
                return position + Words.first(stops);
            }
            position += Long.BYTES;
        }
    }

    private long stops(long word) {
        // Flipping bit 1 moves the quote to just above the control characters, so that one test finds both.
        long quotesAndControls = (word ^ (Words.ONES * 2)) - pastQuote;
        return (quotesAndControls | ((word ^ backslashes) - ones) | (word + ones)) & Words.TOP_BITS;
    }

    private int skipDigits(byte[] bytes, int from) {
        int position = from;
        while (true) {
            long others = notDigits(Words.read(bytes, position));
            if (others != 0) {
                return position + Words.first(others);
            }
            position += Long.BYTES;
        }
    }

    private static boolean endsWord(byte character) {
        return ENDS_WORD[character & 0xFF];
    }
}
