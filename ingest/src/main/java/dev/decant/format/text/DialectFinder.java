package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.format.table.SampleRow;
import dev.decant.json.Words;
import dev.decant.options.ReadOptions;
import org.jspecify.annotations.Nullable;

/** Chooses the dialect under which the first lines of a text make the most regular table. */
final class DialectFinder {
    /** On a tie the earlier one wins: it is the less likely to be there by chance. */
    private static final char[] DELIMITERS = {'\t', ';', ',', '|'};

    private static final char[] RARE_DELIMITERS = {0x01, 0x1F, '~', '^', ':', ' '};

    private final byte[] text;
    private final int length;
    private final long firstLine;
    private final ReadOptions options;
    private @Nullable Dialect rival;

    DialectFinder(byte[] text, int length, long firstLine, ReadOptions options) {
        this.text = text;
        this.length = length;
        this.firstLine = firstLine;
        this.options = options;
    }

    /** Another dialect that fits at least as well as the one that was found. */
    @Nullable
    Dialect rival() {
        return rival;
    }

    Sample find() {
        Sample best = null;
        for (char delimiter : DELIMITERS) {
            if (Words.indexOf(text, 0, length, delimiter) >= 0) {
                Sample sample = with(delimiter);
                if (isTable(sample)) {
                    best = best == null ? sample : better(best, sample);
                }
            }
        }
        if (isQuotedAndSpaced()) {
            rival = null;
            return with(' ');
        }
        if (best == null) {
            best = with(',');
            rival = rareDialect();
        }
        return best;
    }

    /** R writes its names as {@code "a" "b"}, which is malformed under any other delimiter. */
    private boolean isQuotedAndSpaced() {
        if (options.noQuotes || length == 0 || text[0] != '"') {
            return false;
        }
        String line = new String(text, 0, LineEnds.first(text, 0, length), ISO_8859_1);
        return line.matches("\"[^\"]*+\"(?: \"[^\"]*+\")++");
    }

    /** A character that is too often plain text to be taken for the delimiter unasked, but cuts every row alike. */
    private @Nullable Dialect rareDialect() {
        for (char delimiter : RARE_DELIMITERS) {
            if (Words.indexOf(text, 0, LineEnds.first(text, 0, length), delimiter) >= 0) {
                Sample sample = read(delimiter, false);
                int fewestCells = delimiter == ' ' ? 3 : 2;
                if (sample.usualWidth >= fewestCells
                        && sample.rows.size() > 1
                        && sample.regularRows() == sample.rows.size()) {
                    return sample.dialect;
                }
            }
        }
        return null;
    }

    Sample with(char delimiter) {
        if (delimiter != ' ' && isSpacedAtLast(delimiter)) {
            Sample spaced = read(delimiter, true);
            if (spaced.isSpacedThroughout()) {
                return spaced;
            }
        }
        return read(delimiter, false);
    }

    private Sample read(char delimiter, boolean spaced) {
        Dialect.Quoting quoting = options.noQuotes ? Dialect.Quoting.NONE : Dialect.Quoting.CSV;
        int mostCells = (int) Math.min(Integer.MAX_VALUE, options.maxColumns + 1L);
        return new Sample(text, length, firstLine, new Dialect(delimiter, quoting, spaced), mostCells);
    }

    /** A quick look that spares most files a second reading. */
    private boolean isSpacedAtLast(char delimiter) {
        for (int at = length - 2; at >= Math.max(0, length - 4096); at--) {
            if (text[at] == delimiter && text[at + 1] == ' ') {
                return true;
            }
        }
        return false;
    }

    /** A character that only a few rows hold is a part of their text. */
    private static boolean isTable(Sample sample) {
        return sample.usualWidth > 1
                && (sample.rows.get(0).cells().size() > 1 || sample.regularRows() * 3 >= sample.rows.size());
    }

    private Sample better(Sample first, Sample second) {
        int regularity = Integer.compare(first.regularRows(), second.regularRows());
        if (regularity != 0) {
            rival = regularity > 0 ? rival : null;
            return regularity > 0 ? first : second;
        }
        boolean firstIsClean = !leavesDelimiters(first, second.dialect.delimiter());
        boolean secondIsClean = !leavesDelimiters(second, first.dialect.delimiter());
        if (firstIsClean || secondIsClean) {
            return firstIsClean ? first : second;
        }
        boolean keepsFirst = first.dialect.delimiter() == '\t' || first.usualWidth >= second.usualWidth;
        rival = keepsFirst ? second.dialect : first.dialect;
        return keepsFirst ? first : second;
    }

    /** Whether the first row's cells hold the other delimiter anywhere but in a number or between words. */
    private static boolean leavesDelimiters(Sample sample, char other) {
        SampleRow row = sample.rows.get(0);
        for (String cell : row.cells()) {
            boolean isPunctuation = other == ',' && (cell.matches("[-+\\d.]+,\\d+") || cell.contains(", "));
            if (cell.indexOf(other) >= 0 && !isPunctuation) {
                return true;
            }
        }
        return false;
    }
}
