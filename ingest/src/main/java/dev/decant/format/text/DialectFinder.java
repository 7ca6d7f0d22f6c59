package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.format.table.SampleRow;
import dev.decant.json.Words;
import dev.decant.options.ReadOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the dialect under which the first lines of a text make the most regular table. */
final class DialectFinder {
    /** On a tie the earlier one wins: it is the less likely to be there by chance. */
    private static final List<Delimiter> USUAL = delimiters("\t", ";", ",", "|");

    /** These are seldom plain text, so one that cuts every row alike is taken. */
    private static final List<Delimiter> UNUSUAL = delimiters("\u0001", "\u001f", "::", "~", "^", "¦", "§", "þ", "，");

    /** These are too often plain text to be taken unasked. */
    private static final List<Delimiter> DOUBTFUL = delimiters(":", " ");

    private static final int LINE_START = 4096;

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

    Sample find(boolean promisesTabs) {
        Sample found = find();
        if (!promisesTabs || found.dialect.delimiter().is('\t') || found.rows.isEmpty()) {
            return found;
        }
        boolean cutsFirstRow = found.usualWidth > 1 && found.rows.get(0).width() > 1;
        if (cutsFirstRow && found.isRegular() && !found.dialect.spaced()) {
            return found;
        }
        rival = cutsFirstRow ? found.dialect : null;
        return with(Delimiter.TAB);
    }

    private Sample find() {
        if (isQuotedAndSpaced()) {
            return with(Delimiter.SPACE);
        }
        Sample best = null;
        Sample lists = null;
        for (Delimiter delimiter : USUAL) {
            if (Words.indexOf(text, 0, length, delimiter.first) >= 0) {
                Sample sample = with(delimiter);
                if (isTable(sample) && holdsLists(sample)) {
                    lists = sample;
                } else if (isTable(sample)) {
                    best = best == null ? sample : better(best, sample);
                }
            }
        }
        Sample unusual = regularUnder(UNUSUAL);
        if (unusual != null && outdoes(unusual, best)) {
            rival = best != null && best.isRegular() ? best.dialect : null;
            return unusual;
        }
        if (best == null) {
            Sample doubtful = unusual != null ? unusual : lists != null ? lists : regularUnder(DOUBTFUL);
            rival = doubtful == null ? null : doubtful.dialect;
        }
        return best == null ? with(Delimiter.COMMA) : best;
    }

    /** Two cells prove little, since a list of {@code std::vector} and its like has them too. */
    private static boolean outdoes(Sample unusual, @Nullable Sample usual) {
        if (usual != null) {
            return unusual.usualWidth > (usual.isRegular() ? usual.usualWidth : 2);
        }
        return unusual.usualWidth > 2 || Character.isISOControl(unusual.dialect.delimiter().first);
    }

    private static List<Delimiter> delimiters(String... texts) {
        Delimiter[] delimiters = new Delimiter[texts.length];
        for (int index = 0; index < texts.length; index++) {
            delimiters[index] = new Delimiter(texts[index]);
        }
        return List.of(delimiters);
    }

    /** R writes its names as {@code "a" "b"}, which is malformed under any other delimiter. */
    private boolean isQuotedAndSpaced() {
        if (options.noQuotes || length == 0 || text[0] != '"') {
            return false;
        }
        String line = new String(text, 0, LineEnds.first(text, 0, length), ISO_8859_1);
        return line.matches("\"[^\"]*+\"(?: \"[^\"]*+\")++");
    }

    /** The reading under the first of these delimiters that cuts every row alike. */
    private @Nullable Sample regularUnder(List<Delimiter> delimiters) {
        String line = new String(text, 0, Math.min(LineEnds.first(text, 0, length), LINE_START), UTF_8);
        for (Delimiter delimiter : delimiters) {
            if (line.contains(delimiter.text)) {
                Sample sample = read(delimiter, false);
                if (sample.usualWidth >= (delimiter.is(' ') ? 3 : 2) && sample.rows.size() > 1 && sample.isRegular()) {
                    return sample;
                }
            }
        }
        return null;
    }

    Sample with(Delimiter delimiter) {
        if (delimiter.last != ' ' && isSpacedAtLast(delimiter.last)) {
            Sample spaced = read(delimiter, true);
            if (spaced.isSpacedThroughout()) {
                return spaced;
            }
        }
        return read(delimiter, delimiter.aligns);
    }

    private Sample read(Delimiter delimiter, boolean spaced) {
        Dialect.Quoting quoting = options.noQuotes ? Dialect.Quoting.NONE : Dialect.Quoting.CSV;
        int mostCells = (int) Math.min(Integer.MAX_VALUE, options.maxColumns + 1L);
        return new Sample(text, length, firstLine, new Dialect(delimiter, quoting, spaced), mostCells);
    }

    /** A quick look that spares most files a second reading. */
    private boolean isSpacedAtLast(int delimiter) {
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
                && (sample.rows.get(0).width() > 1 || sample.regularRows() * 3 >= sample.rows.size());
    }

    /** Titles and footers lie around a table's rows, but lists such as {@code Drama|War} vary all the way down. */
    private static boolean holdsLists(Sample sample) {
        int changes = 0;
        for (int index = 1; index < sample.rows.size(); index++) {
            int width = sample.rows.get(index).width();
            changes += width == sample.rows.get(index - 1).width() ? 0 : 1;
        }
        Delimiter delimiter = sample.dialect.delimiter();
        return (delimiter.is('|') || delimiter.is(';'))
                && sample.rows.get(0).width() == 1
                && changes > Math.max(4, sample.rows.size() / 3);
    }

    private Sample better(Sample first, Sample second) {
        int regularity = Integer.compare(support(first, second), support(second, first));
        if (regularity != 0) {
            rival = regularity > 0 ? rival : null;
            return regularity > 0 ? first : second;
        }
        boolean firstIsClean = !leavesDelimiters(first, second.dialect.delimiter());
        boolean secondIsClean = !leavesDelimiters(second, first.dialect.delimiter());
        if (firstIsClean || secondIsClean) {
            return firstIsClean ? first : second;
        }
        boolean keepsFirst = first.dialect.delimiter().is('\t') || first.usualWidth >= second.usualWidth;
        // No writer leaves the same number of tabs in the text of every row.
        rival = first.dialect.delimiter().is('\t') ? null : keepsFirst ? second.dialect : first.dialect;
        return keepsFirst ? first : second;
    }

    /** How many rows speak for a reading. Unless commas cut every row alike, decimal commas do not. */
    private static int support(Sample sample, Sample other) {
        if (!sample.dialect.delimiter().is(',') || sample.isRegular()) {
            return sample.regularRows();
        }
        int explained = 0;
        for (SampleRow row : other.rows) {
            boolean onlyDecimals = row.cells().stream()
                    .allMatch(cell -> !cell.contains(",") || cell.matches("[^,]*\\d,\\d+[^,]{0,4}"));
            explained += row.width() > 1 && onlyDecimals ? 1 : 0;
        }
        return Math.min(sample.regularRows(), Math.max(0, sample.rows.size() - explained));
    }

    /** Whether the first row's cells hold the other delimiter anywhere but in a number or between words. */
    private static boolean leavesDelimiters(Sample sample, Delimiter other) {
        SampleRow row = sample.rows.get(0);
        for (String cell : row.cells()) {
            boolean isPunctuation = other.is(',') && (cell.matches("[-+\\d.]+,\\d+") || cell.contains(", "));
            if (cell.contains(other.text) && !isPunctuation) {
                return true;
            }
        }
        return false;
    }
}
