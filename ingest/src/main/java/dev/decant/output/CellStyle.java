package dev.decant.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.ByteSink;
import dev.decant.json.Words;
import org.jspecify.annotations.Nullable;

/** How a cell of delimited output is written. Null is nothing at all. */
enum CellStyle {
    /** Quoted where it must be, which includes the empty string. */
    CSV(','),
    QUOTED_CSV(','),
    /** With backslash escapes for tabs, line ends and backslashes. */
    TSV('\t');

    final char delimiter;

    CellStyle(char delimiter) {
        this.delimiter = delimiter;
    }

    void write(byte[] text, int from, int to, ByteSink sink) {
        if (this == TSV) {
            if (holdsAny(text, from, to, '\\')) {
                escape(text, from, to, sink);
            } else {
                sink.append(text, from, to);
            }
        } else if (this == QUOTED_CSV || from == to || holdsAny(text, from, to, '"')) {
            quote(text, from, to, sink);
        } else {
            sink.append(text, from, to);
        }
    }

    /** The delimiter or line feed that ends a cell which this style wrote. */
    int endOfCell(byte[] text, int from) {
        boolean quoted = false;
        int at = from;
        while (quoted || (text[at] != delimiter && text[at] != '\n')) {
            quoted ^= text[at] == '"' && this != TSV;
            at++;
        }
        return at;
    }

    /** The text of a cell that was written as CSV. */
    static @Nullable String unquote(byte[] text, int from, int to) {
        if (from == to) {
            return null;
        }
        return text[from] == '"'
                ? new String(text, from + 1, to - from - 2, UTF_8).replace("\"\"", "\"")
                : new String(text, from, to - from, UTF_8);
    }

    /** Whether a text holds the delimiter, a line end, or one more character. */
    private boolean holdsAny(byte[] text, int from, int to, char special) {
        int at = from;
        for (; at < to && at <= text.length - Long.BYTES; at += Long.BYTES) {
            long word = Words.read(text, at);
            long found = Words.match(word, delimiter)
                    | Words.match(word, special)
                    | Words.match(word, '\n')
                    | Words.match(word, '\r');
            if (Words.first(found) < Math.min(Long.BYTES, to - at)) {
                return true;
            }
        }
        for (; at < to; at++) {
            if (text[at] == delimiter || text[at] == special || text[at] == '\n' || text[at] == '\r') {
                return true;
            }
        }
        return false;
    }

    private static void quote(byte[] text, int from, int to, ByteSink sink) {
        sink.append('"');
        int at = from;
        for (int quote = Words.indexOf(text, at, to, '"'); quote >= 0; quote = Words.indexOf(text, at, to, '"')) {
            sink.append(text, at, quote + 1).append('"');
            at = quote + 1;
        }
        sink.append(text, at, to).append('"');
    }

    private static void escape(byte[] text, int from, int to, ByteSink sink) {
        for (int at = from; at < to; at++) {
            switch (text[at]) {
                case '\t' -> sink.append('\\').append('t');
                case '\n' -> sink.append('\\').append('n');
                case '\r' -> sink.append('\\').append('r');
                case '\\' -> sink.append('\\').append('\\');
                default -> sink.append(text[at]);
            }
        }
    }
}
