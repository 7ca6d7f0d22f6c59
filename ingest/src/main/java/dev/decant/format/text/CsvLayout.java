package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Fault;
import dev.decant.format.table.SampleRow;
import dev.decant.format.table.Table;
import dev.decant.format.table.TableBody;
import dev.decant.format.table.TableFinder;
import dev.decant.json.Words;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The rows of a CSV file. */
final class CsvLayout extends RowLayout {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private static final int LONGEST_PREAMBLE = 30;

    private final Table table;
    private final TableFinder finder;
    private final TableBody body;
    private final byte[] header;
    private final List<byte[]> furtherHeaderRows;
    private final int headerSum;
    private final boolean hasPlainRows;
    private final Place input;
    private final boolean trustsQuotes;
    private final boolean hasWidths;

    CsvLayout(
            Dialect dialect,
            Table table,
            List<byte[]> headerRows,
            TableFinder finder,
            Place input,
            boolean trustsQuotes,
            boolean hasWidths) {
        super(dialect, table.names(), table.cellsOfColumns(), table.rowWidth());
        this.table = table;
        this.finder = finder;
        this.body = finder.body(table);
        // In a single column, a value may well equal the name.
        boolean mayRepeat = table.hasHeader() && table.names().size() > 1;
        this.header = mayRepeat ? headerRows.get(0) : new byte[0];
        this.furtherHeaderRows = mayRepeat ? headerRows.subList(1, headerRows.size()) : List.of();
        this.headerSum = sum(header, 0, header.length);
        this.hasPlainRows = names.size() == rowWidth && furtherHeaderRows.isEmpty();
        this.input = input;
        this.trustsQuotes = trustsQuotes;
        this.hasWidths = hasWidths;
    }

    TableBody body() {
        return body;
    }

    @Override
    boolean reviewAfterGap(byte[] text, int from, int to, long line) {
        SampleRow row = body.watchesGaps() ? Sample.row(text, from, to, line, this) : null;
        return row != null && body.reviewAfterGap(row);
    }

    /** Files that were joined end to end repeat their header, byte-order mark and all. */
    @Override
    boolean passesOver(byte[] text, int from, int to, long line) {
        if (table.first().lastLine() > table.first().line() && isFurtherHeaderRow(text, from, to)) {
            finder.reportRepeat(line);
            return true;
        }
        int start = to - header.length;
        boolean marked = start == from + BYTE_ORDER_MARK.length
                && text[from] == BYTE_ORDER_MARK[0]
                && Arrays.equals(text, from, start, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
        if (start != from && !marked) {
            return false;
        }
        if (!Arrays.equals(text, start, to, header, 0, header.length)) {
            if (sum(text, start, to) == headerSum && isHeaderReordered(text, start, to)) {
                throw DecantException.badData(
                        input.at(line),
                        "the header comes again with its columns in another order",
                        "give the files that were joined here as separate inputs, or " + finder.endBefore(line));
            }
            return false;
        }
        finder.reportRepeat(line);
        return true;
    }

    @Override
    boolean isPlain(byte[] text, int from, int to) {
        int beyondHeader = to - from - header.length;
        return hasPlainRows
                && beyondHeader != 0
                && (beyondHeader != BYTE_ORDER_MARK.length || text[from] != BYTE_ORDER_MARK[0])
                && !dialect.isBlank(text, from, to);
    }

    private boolean isFurtherHeaderRow(byte[] text, int from, int to) {
        for (byte[] row : furtherHeaderRows) {
            if (Arrays.equals(text, from, to, row, 0, row.length)) {
                return true;
            }
        }
        return false;
    }

    private boolean isHeaderReordered(byte[] text, int from, int to) {
        return Arrays.equals(sortedCells(text, from, to), sortedCells(header, 0, header.length));
    }

    private String[] sortedCells(byte[] text, int from, int to) {
        String[] cells = new String(text, from, to - from, UTF_8).split(Pattern.quote(dialect.delimiter().text), -1);
        Arrays.sort(cells);
        return cells;
    }

    private static int sum(byte[] text, int from, int to) {
        int sum = 0;
        for (int at = from; at < to; at++) {
            sum += text[at];
        }
        return sum;
    }

    /** Two stray quotes in one column make a well-formed cell of all the rows between them. */
    @Override
    void reviewLineBreaks(byte[] text, int from, int to, long line) {
        int second = Words.indexOf(text, Words.indexOf(text, from, to, '"') + 1, to, '"');
        if (trustsQuotes || rowWidth == 1 || Words.indexOf(text, second + 1, to, '"') >= 0) {
            return;
        }
        int at = from;
        while (at < to) {
            int end = LineEnds.first(text, at, to);
            if (separators(text, at, end) != rowWidth - 1 || (at == from && endsAsAGreeting(text, end))) {
                return;
            }
            at = LineEnds.skip(text, end, to);
        }
        throw DecantException.badData(
                input.at(line),
                "quotes join lines " + line + " to " + (line + LineEnds.count(text, from, to))
                        + " into one row, though each of them looks like a row of its own",
                "give --no-quotes if quotes are ordinary characters in this file, or --quotes if it is one row");
    }

    /** A letter or an address breaks its first line after a comma, which two columns would take for theirs. */
    private boolean endsAsAGreeting(byte[] text, int end) {
        return rowWidth == 2 && dialect.delimiter().is(',') && text[end - 1] == ',';
    }

    /** A comma with a space after it is more likely part of a sentence. */
    private int separators(byte[] text, int from, int to) {
        Delimiter delimiter = dialect.delimiter();
        int count = 0;
        for (int at = from; at < to; at++) {
            count += delimiter.isAt(text, at, to) && (dialect.spaced() || text[at + delimiter.length] != ' ') ? 1 : 0;
        }
        return count;
    }

    @Override
    Fault valueWithoutColumn(int cell, long line) {
        return TableFinder.valueWithoutColumn(cell);
    }

    @Override
    Fault ragged(int cells, long line, long lastLine) {
        String first = table.hasHeader() ? "the header" : "the first row";
        String reason =
                hasCells(cells) + ", but " + first + " has " + table.first().width();
        if (hasWidths) {
            return Fault.badRow(
                    "the line goes on past the last column", "add to --widths, or " + finder.leaveOut(line, lastLine));
        }
        if (cells > rowWidth && line <= table.dataLine() + 1) {
            String rowNames = table.hasHeader() && cells == rowWidth + 1 && line == table.dataLine()
                    ? "; if R wrote row names, save the file with col.names = NA"
                    : "";
            return Fault.badRow(
                    reason,
                    "if line " + table.first().line() + " is a title, start the table with --lines " + line
                            + "..; if cells are not separated by the "
                            + dialect.delimiter().name()
                            + ", give --delimiter; else quote the cell that holds one" + rowNames);
        }
        if (cells > rowWidth) {
            String start = line < LONGEST_PREAMBLE ? "; if the table starts here, give --lines " + line + ".." : "";
            return Fault.badRow(
                    reason,
                    "quote a cell that holds a " + dialect.delimiter().name() + ", or "
                            + finder.leaveOut(line, lastLine) + start);
        }
        String padding = "give --pad-rows if rows leave off their last empty cells";
        if (line > table.dataLine() && (finder.isNearEnd(line) || cells * 2 <= names.size())) {
            String comments = finder.isNearEnd(line) ? "" : "; skip comments with --comment";
            return Fault.badRow(reason, "if it is a footer, " + finder.endBefore(line) + comments + "; " + padding);
        }
        return Fault.badRow(reason, padding + ", or " + finder.leaveOut(line, lastLine));
    }
}
