package dev.decant.format.json;

import dev.decant.json.Words;

/** Tells from the lines of JSON text where records start, without parsing what comes before. */
final class Lines {
    /** How far a search reaches back into text already searched, whose last line may have been incomplete. */
    private static final int OVERLAP = 64;

    private Lines() {}

    /**
     * The start of the last line that begins a top-level value, or 0.
     *
     * <p>In valid JSON, a line break lies between top-level values unless a mark on either side of it continues one.
     * The line must also be indented no further than the first, so that a comma missing from a pretty-printed record
     * does not turn its insides into records.
     */
    static int lastRecordStart(byte[] bytes, int searched, int end, boolean startsInLine) {
        int first = skipBlanks(bytes, 0, end);
        int maxIndent = startsInLine ? 0 : first - lineStart(bytes, first);
        int floor = Math.max(first, searched - OVERLAP);
        int content = end;
        for (int lineBreak = Words.lastIndexOf(bytes, floor, end, '\n');
                lineBreak >= 0;
                lineBreak = Words.lastIndexOf(bytes, floor, lineBreak, '\n')) {
            int lineEnd = content;
            content = skipBlanks(bytes, lineBreak + 1, Math.min(lineEnd, lineBreak + 2 + maxIndent));
            if (content < lineEnd && content - lineBreak - 1 <= maxIndent && separatesValues(bytes, content)) {
                return lineBreak + 1;
            }
            content = lineBreak;
        }
        return 0;
    }

    /** Whether nothing ties the first byte of a line's content to the content before it, of which there is some. */
    static boolean separatesValues(byte[] bytes, int content) {
        return ",:]}".indexOf(bytes[content]) < 0 && ",:[{".indexOf(bytes[trimEnd(bytes, 0, content) - 1]) < 0;
    }

    /**
     * Where reading goes on after a malformed record: at the next line, unless that is plainly part of a pretty-printed
     * record, by being indented further or by closing it.
     */
    static int resumePoint(byte[] bytes, int start, int end) {
        int lineStart = lineStart(bytes, start);
        int indent = skipBlanks(bytes, lineStart, end) - lineStart;
        int lineEnd = lineEnd(bytes, start, end);
        boolean opensBlock = (bytes[start] | 0x20) == '{' && trimEnd(bytes, start, lineEnd) == start + 1;
        boolean continued = opensBlock;
        while (true) {
            int content = skipBlanks(bytes, lineEnd, end);
            if (content == end) {
                return end;
            }
            lineStart = lineStart(bytes, content);
            boolean closes = continued && (bytes[content] | 0x20) == '}';
            boolean inBlock = opensBlock && (bytes[content] | 0x20) != '{';
            if (content - lineStart <= indent && !closes && !inBlock) {
                return lineStart;
            }
            continued = true;
            lineEnd = lineEnd(bytes, content, end);
        }
    }

    static int lineStart(byte[] bytes, int index) {
        return Words.lastIndexOf(bytes, 0, index, '\n') + 1;
    }

    /** The index of the next line break, or {@code end}. */
    static int lineEnd(byte[] bytes, int from, int end) {
        int lineBreak = Words.indexOf(bytes, from, end, '\n');
        return lineBreak < 0 ? end : lineBreak;
    }

    static int skipBlanks(byte[] bytes, int from, int end) {
        int index = from;
        while (index < end && isBlank(bytes[index])) {
            index++;
        }
        return index;
    }

    /** The end of a range less its trailing white space. */
    static int trimEnd(byte[] bytes, int start, int end) {
        int index = end;
        while (index > start && isBlank(bytes[index - 1])) {
            index--;
        }
        return index;
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }
}
