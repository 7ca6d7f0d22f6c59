package dev.decant.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.flow.BlockStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The start of a text, looked at without being taken from it: up to its first line that is no comment. */
final class Head {
    private static final int MOST_BYTES = 8 << 10;
    private static final Pattern LOG_LINE =
            Pattern.compile("(?s)(\\S+ \\S+ \\S+ \\[\\d\\d/|[-\\d]+ [:\\d]+,\\d{3} ).*");

    /** Unlike a header such as {@code <TICKER>,<DATE>}, an element has attributes, a child or an end. */
    private static final Pattern ELEMENT =
            Pattern.compile("<[!?]|<[^\\s<>/,;]++(\\s++[^\\s<>=]++\\s*=|\\s*/>|\\s*$|>\\s*$|> *<|>[^<]*+</)");

    private static final Pattern HTML = Pattern.compile(
            "(?is)\\s*+(<\\?xml[^>]*+>\\s*+|<!--.*?-->\\s*+)*+<(!doctype\\s++html|html|head|meta|style|body|div|table|h[1-6])[\\s>]");
    private static final Pattern ACCESS_LINE = Pattern.compile(
            "\\s*+(\\S+:\\d++ )?\\S++ (\\S++ \\S++|-( [^-\\s\\[][^\\s\\[]*+){2,9}) \\[\\d\\d/\\w{3}/\\d{4}[:\\d]{9} [-+]\\d{4}] \".*\" [-\\d]++ [-\\d]");

    private final InputStream stream;
    private final String text;

    Head(InputStream source) throws IOException {
        byte[] bytes = new byte[MOST_BYTES / 8];
        int size = 0;
        int count = 0;
        long emptyBytes = 0;
        // A slow pipe is not waited on for more than the format needs.
        while (count >= 0 && size < MOST_BYTES && contentEnd(bytes, size) < 0) {
            bytes = size < bytes.length ? bytes : Arrays.copyOf(bytes, MOST_BYTES);
            count = source.read(bytes, size, bytes.length - size);
            size += Math.max(count, 0);
            // The line filter leaves a CRLF for each line that it drops, of which any number may come first.
            int empty = 0;
            while (empty + 1 < size && bytes[empty] == '\r' && bytes[empty + 1] == '\n') {
                empty += 2;
            }
            size -= empty;
            emptyBytes += empty;
            System.arraycopy(bytes, empty, bytes, 0, size);
        }
        // Nor is more looked at if it happens to have come.
        int end = contentEnd(bytes, size);
        this.text = new String(bytes, 0, end < 0 ? size : end, ISO_8859_1);
        this.stream = new Replay(emptyBytes, new ByteArrayInputStream(bytes, 0, size), source);
    }

    /** The whole text, from its start. */
    InputStream stream() {
        return stream;
    }

    boolean isW3cLog() {
        int from = 0;
        while (from < text.length()) {
            char first = text.charAt(from);
            if (text.startsWith("#Fields:", from) || text.startsWith("Fields: ", from)) {
                return true;
            }
            if (first != '#' && first > ' ') {
                return false;
            }
            from = lineEnd(from) + 1;
        }
        return false;
    }

    /** Whether it starts with an object or an array; {@code [id],[name]} and {@code [2024-01-31 ...]} are neither. */
    boolean isJsonContainer(boolean namedAsText) {
        int first = skipBlanks(0);
        int second = skipBlanks(first + 1);
        char next = second < text.length() ? text.charAt(second) : '"';
        if (text.startsWith("{", first)) {
            return next == '"' || next == '}' || !namedAsText;
        }
        return text.startsWith("[", first) && (namedAsText ? "{[\"]" : "{[\"]-0123456789tfn").indexOf(next) >= 0;
    }

    /** Whether its first line could be a header: it starts with a letter, has a delimiter, and no JSON brackets. */
    boolean isPlainHeader() {
        int first = skipBlanks(0);
        return text.substring(first, lineEnd(first)).matches("\\p{Alpha}[^{\\[,;\\t]*[,;\\t][^{\\[]*");
    }

    /** Whether comments or a Markdown fence stand above JSON objects. */
    boolean isJsonAfterRemarks() {
        int from = skipBlanks(0);
        while (isRemark(text, from)) {
            from = skipBlanks(lineEnd(from));
        }
        int brace = text.startsWith("[", from) ? skipBlanks(from + 1) : from;
        return text.startsWith("{", brace) && text.startsWith("\"", skipBlanks(brace + 1));
    }

    /** Whether it starts as a web server's or a logging library's line does, whose commas and semicolons are prose. */
    boolean isLogLine() {
        return LOG_LINE.matcher(text).region(0, lineEnd(0)).matches();
    }

    /** The 0x01 or 0x1f of a first line that has no other delimiter and is no JSON; else -1. */
    int controlDelimiter() {
        String line = text.substring(0, lineEnd(skipBlanks(0)));
        int at = Math.max(line.indexOf(0x01), line.indexOf(0x1F));
        return at >= 0 && line.matches("[^,;\\t|{]*") ? line.charAt(at) : -1;
    }

    boolean isAccessLog() {
        return text.contains("] \"") && ACCESS_LINE.matcher(text).lookingAt();
    }

    boolean isMarkup() {
        int first = skipBlanks(0);
        return text.startsWith("<", first)
                && ELEMENT.matcher(text).region(first, text.length()).lookingAt();
    }

    boolean isHtml() {
        return text.startsWith("<", skipBlanks(0)) && HTML.matcher(text).lookingAt();
    }

    /** Dirty text has the odd NUL; binary files and UTF-16 have them all over. */
    boolean isFullOfZeros() {
        int zeros = 0;
        for (int at = text.indexOf(0); at >= 0; at = text.indexOf(0, at + 1)) {
            zeros++;
        }
        return zeros > 1 && zeros * 4 > text.length();
    }

    private int lineEnd(int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
            at++;
        }
        return at;
    }

    private int skipBlanks(int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }

    /** The end of the first line with more than a remark, one character or opening brackets; -1 if there is none. */
    private static int contentEnd(byte[] bytes, int size) {
        int first = -1;
        int filled = 0;
        boolean hasContent = false;
        for (int at = 0; at < size; at++) {
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                String line = hasContent ? new String(bytes, first, at - first, ISO_8859_1) : "";
                if (hasContent && filled > 1 && !isRemark(line, 0) && !isProlog(line)) {
                    return at + 1;
                }
                first = -1;
                hasContent = false;
            } else if (bytes[at] < 0 || bytes[at] > ' ') {
                first = first < 0 ? at : first;
                hasContent |= bytes[at] != '[' && bytes[at] != '{';
                filled++;
            }
        }
        return -1;
    }

    /** XML and HTML may start alike. */
    private static boolean isProlog(String line) {
        return line.startsWith("<?xml") || line.startsWith("<!--");
    }

    private static boolean isRemark(String text, int from) {
        return text.startsWith("#", from) || text.startsWith("//", from) || text.startsWith("```", from);
    }

    /** Gives the bytes that were looked at without waiting for more. */
    private static final class Replay extends BlockStream {
        private final ByteArrayInputStream held;
        private final InputStream rest;
        private long emptyBytes;

        Replay(long emptyBytes, ByteArrayInputStream held, InputStream rest) {
            this.emptyBytes = emptyBytes;
            this.held = held;
            this.rest = rest;
        }

        @Override
        protected int readSome(byte[] target, int offset, int length) throws IOException {
            int count = 0;
            for (; count < length && emptyBytes > 0; emptyBytes--) {
                target[offset + count++] = (byte) (emptyBytes % 2 == 0 ? '\r' : '\n');
            }
            return count > 0 ? count : (held.available() > 0 ? held : rest).read(target, offset, length);
        }

        @Override
        public int available() throws IOException {
            return (int) Math.min(Integer.MAX_VALUE, emptyBytes + held.available() + rest.available());
        }
    }
}
