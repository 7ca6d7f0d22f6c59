package dev.decant.format.text;

import dev.decant.json.Words;

/** Finds the ends of lines, which may be LF, CRLF, CR or any mixture. */
final class LineEnds {
    private LineEnds() {}

    static boolean is(byte value) {
        return value == '\n' || value == '\r';
    }

    /** The place of the first CR or LF, or {@code to} if there is none. */
    static int first(byte[] data, int from, int to) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = Words.read(data, at);
            long found = Words.match(word, '\n') | Words.match(word, '\r');
            if (found != 0) {
                return at + Words.first(found);
            }
        }
        while (at < to && !is(data[at])) {
            at++;
        }
        return at;
    }

    /** Where the line after the one that ends at {@code lineEnd} starts. */
    static int skip(byte[] data, int lineEnd, int to) {
        boolean pair = lineEnd + 1 < to && data[lineEnd] == '\r' && data[lineEnd + 1] == '\n';
        return Math.min(to, lineEnd + (pair ? 2 : 1));
    }

    /** The place after the last CR or LF, or {@code from} if there is none. */
    static int afterLast(byte[] data, int from, int to) {
        int at = to;
        while (at > from && !is(data[at - 1])) {
            at--;
        }
        return at;
    }

    static int count(byte[] data, int from, int to) {
        int lines = Words.count(data, from, to, '\n');
        for (int at = Words.indexOf(data, from, to, '\r'); at >= 0; at = Words.indexOf(data, at + 1, to, '\r')) {
            lines += at + 1 < to && data[at + 1] == '\n' ? 0 : 1;
        }
        return lines;
    }
}
