package dev.decant.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.ByteSink;
import dev.decant.json.Words;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a cell of CSV or TSV is written: quoted where it must be, which includes a text of blanks or of nothing. Null is nothing. */
final class CellStyle {
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]*+([eE][-+]?\\d++)?");

    final char delimiter;
    final boolean quotesAll;
    private final boolean guardsFormulas;
    private final long delimiters;

    CellStyle(char delimiter, boolean quotesAll, boolean guardsFormulas) {
        this.delimiter = delimiter;
        this.quotesAll = quotesAll;
        this.guardsFormulas = guardsFormulas;
        this.delimiters = delimiter * Words.ONES;
    }

    void write(byte[] text, int from, int to, ByteSink sink) {
        if (guardsFormulas && isFormula(text, from, to)) {
            quote(text, from, to, sink.append('"').append('\''));
        } else if (quotesAll
                || from == to
                || text[from] == ' '
                || to > text.length - Long.BYTES
                || !copyIfPlain(text, from, to, sink)) {
            writeAny(text, from, to, sink);
        }
    }

    /** Marks a line that holds only delimiters as a row of nulls, since readers skip such lines. It ends the sink. */
    static void keepIfEmpty(ByteSink sink, int lineStart, int cells) {
        if (sink.size() - lineStart == cells) {
            byte[] line = sink.reserve(2);
            System.arraycopy(line, lineStart, line, lineStart + 2, cells);
            line[lineStart] = '"';
            line[lineStart + 1] = '"';
            sink.setSize(lineStart + cells + 2);
        }
    }

    /** Writes the line of names. */
    void writeHeader(List<String> names, ByteSink sink) {
        for (String name : names) {
            byte[] text = name.getBytes(UTF_8);
            write(text, 0, text.length, sink);
            sink.append(delimiter);
        }
        sink.bytes()[sink.size() - 1] = '\n';
    }

    private static boolean isBlank(byte[] text, int from, int to) {
        return skipBlanks(text, from, to) == to;
    }

    private static int skipBlanks(byte[] text, int from, int to) {
        int first = from;
        while (first < to && text[first] >= 0 && text[first] <= ' ') {
            first++;
        }
        return first;
    }

    private static boolean isFormula(byte[] text, int from, int to) {
        int first = skipBlanks(text, from, to);
        return first < to
                && "=+-@".indexOf(text[first]) >= 0
                && !NUMBER.matcher(new String(text, first, to - first, UTF_8)).matches();
    }

    /** Copies whole words, and gives up at a quote, a control character or the delimiter. */
    private boolean copyIfPlain(byte[] text, int from, int to, ByteSink sink) {
        byte[] target = sink.reserve(to - from + Long.BYTES);
        int shift = sink.size() - from;
        for (int at = from; ; at += Long.BYTES) {
            long word = Words.read(text, at);
            Words.write(target, at + shift, word);
            // Flipping one bit swaps the quote with the space, which puts it next to the control characters.
            long low = (word ^ 0x02 * Words.ONES) - 0x21 * Words.ONES;
            long special = (low | ((word ^ delimiters) - Words.ONES)) & ~word & Words.TOP_BITS;
            if (special != 0 || to - at <= Long.BYTES) {
                boolean isPlain = at + Words.first(special) >= to;
                sink.setSize((isPlain ? to : from) + shift);
                return isPlain;
            }
        }
    }

    private void writeAny(byte[] text, int from, int to, ByteSink sink) {
        if (quotesAll || isBlank(text, from, to) || needsQuotes(text, from, to)) {
            quote(text, from, to, sink.append('"'));
        } else {
            sink.append(text, from, to);
        }
    }

    /** The delimiter or line feed that ends a cell which this style wrote. */
    int endOfCell(byte[] text, int from) {
        boolean quoted = false;
        int at = from;
        while (quoted || (text[at] != delimiter && text[at] != '\n')) {
            quoted ^= text[at] == '"' && text[from] == '"';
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

    /** Between tabs a quote counts only at the start, so that {@code cut} and {@code awk} get most cells as they are. */
    private boolean needsQuotes(byte[] text, int from, int to) {
        return Words.indexOf(text, from, delimiter == '\t' ? from + 1 : to, '"') >= 0
                || Words.indexOf(text, from, to, delimiter) >= 0
                || Words.indexOf(text, from, to, '\n') >= 0
                || Words.indexOf(text, from, to, '\r') >= 0;
    }

    /** Writes what follows the opening quote. */
    private static void quote(byte[] text, int from, int to, ByteSink sink) {
        int at = from;
        for (int quote = Words.indexOf(text, at, to, '"'); quote >= 0; quote = Words.indexOf(text, at, to, '"')) {
            sink.append(text, at, quote + 1).append('"');
            at = quote + 1;
        }
        sink.append(text, at, to).append('"');
    }
}
