package dev.decant.format.json;

import dev.decant.json.Words;

/**
 * Follows quotes and brackets through a growing buffer, to find where records end when lines do not tell. It checks
 * nothing: a wrong cut in malformed text only moves the place where the tokenizer fails.
 */
final class DepthScanner {
    private static final long CASE_BITS = Words.ONES * 0x20;

    // Added to a byte below 0x80, these set its top bit if it is so large.
    private static final long FROM_OPENER = Words.ONES * (0x80 - '{');
    private static final long PAST_CLOSER = Words.ONES * (0x7F - '}');

    private static final int LAST_STRETCH_BYTES = 16 << 10;

    private boolean recordsAreShort = true;
    private int position;
    private int depth;
    /** The depth at which records lie: 1 inside an array that stands for its elements, else 0. */
    private int recordDepth;

    private boolean inString;
    private int lineCut;
    private int valueCut;
    private boolean cutInArray;
    private int firstEnd;

    /** Starts on a new buffer, at the top level or before an element. */
    void restart(boolean inArray) {
        position = 0;
        depth = inArray ? 1 : 0;
        recordDepth = depth;
        inString = false;
        lineCut = 0;
        valueCut = 0;
        firstEnd = 0;
    }

    /** Just past the last line break between top-level values, or 0. */
    int lineCut() {
        return lineCut;
    }

    /** The last place between two records, or 0. In an array, that is just past a comma. */
    int valueCut() {
        return valueCut;
    }

    /** Just past the first bracket that closes a top-level value, or 0. */
    int firstEnd() {
        return firstEnd;
    }

    boolean isCutInArray() {
        return cutInArray;
    }

    void scan(byte[] bytes, int end, boolean arraysHoldRecords) {
        int lastStretch = end - LAST_STRETCH_BYTES;
        if (recordsAreShort && recordDepth > 0 && firstEnd == 0 && position < lastStretch) {
            // Only the last cut is wanted, so it is looked for near the end first.
            int startPosition = position;
            int startDepth = depth;
            boolean startsInString = inString;
            int startCut = valueCut;
            int startLineCut = lineCut;
            boolean startCutInArray = cutInArray;
            advance(bytes, lastStretch, arraysHoldRecords, 0);
            if (firstEnd == 0) {
                advance(bytes, end, arraysHoldRecords, 1);
            }
            if (firstEnd == 0 && valueCut > lastStretch) {
                return;
            }
            recordsAreShort = firstEnd > 0;
            position = startPosition;
            depth = startDepth;
            inString = startsInString;
            valueCut = startCut;
            recordDepth = 1;
            firstEnd = 0;
            lineCut = startLineCut;
            cutInArray = startCutInArray;
        }
        advance(bytes, end, arraysHoldRecords, 1);
    }

    private void advance(byte[] bytes, int end, boolean arraysHoldRecords, int floor) {
        while (position < end) {
            skipWords(bytes, end, floor);
            for (int stop = Math.min(end, position + Long.BYTES); position < stop; ) {
                step(bytes[position++], arraysHoldRecords);
            }
        }
    }

    /** Passes whole words that hold no escape and stay at least so far inside a record; at 0, that is in its array. */
    private void skipWords(byte[] bytes, int end, int floor) {
        int index = position;
        int inside = depth - recordDepth;
        // All ones inside a string.
        long quoted = inString ? -1 : 0;
        for (; index <= end - Long.BYTES; index += Long.BYTES) {
            long word = Words.read(bytes, index);
            // Either kind of bracket, and the backslash and the bar between them, lie from '{' to '}' with their case
            // bit set.
            long folded = (word & ~Words.TOP_BITS) | CASE_BITS;
            long marks = ((folded + FROM_OPENER) & ~((folded + PAST_CLOSER) | word) & Words.TOP_BITS) >>> 7;
            // Multiplying by ONES makes each byte the sum of those up to it, so its low bit says whether it is quoted.
            long quotesSoFar = (Words.matchAll(word, '"') >>> 7) * Words.ONES;
            long brackets = marks & ~(quotesSoFar ^ quoted);
            // Brackets are odd, and closers have their third bit set. One sum counts both, in half a byte each.
            int counts = (int) (((brackets | ((brackets << 4) & (word << 2))) * Words.ONES) >>> 56);
            int closers = counts >>> 4;
            if (inside - closers < floor || (marks & ~word) != 0) {
                break;
            }
            inside += (counts & 0xF) - 2 * closers;
            quoted ^= (quotesSoFar << 7) >> 63;
        }
        position = index;
        depth = inside + recordDepth;
        inString = quoted != 0;
    }

    private void step(byte character, boolean arraysHoldRecords) {
        if (inString) {
            position += character == '\\' ? 1 : 0;
            inString = character != '"';
            if (!inString && depth == 0) {
                cut();
            }
        } else if (character == '"') {
            inString = true;
        } else if (character == '{' || character == '[') {
            recordDepth += depth++ == 0 && character == '[' && arraysHoldRecords ? 1 : 0;
        } else if (character == '}' || character == ']') {
            if (--depth <= 0) {
                depth = 0;
                recordDepth = 0;
                firstEnd = firstEnd == 0 ? position : firstEnd;
                cut();
            }
        } else if (depth == 0 ? character <= ' ' && character > 0 : depth == recordDepth && character == ',') {
            lineCut = character == '\n' ? position : lineCut;
            cut();
        }
    }

    private void cut() {
        valueCut = position;
        cutInArray = depth > 0;
    }
}
