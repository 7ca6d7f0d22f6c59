package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.flow.Fault;
import dev.decant.flow.TextRows;
import dev.decant.format.table.SampleRow;
import dev.decant.format.table.TableFinder;
import dev.decant.json.Tape;
import dev.decant.json.Words;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first rows of a text that are not empty, as one dialect reads them. */
final class Sample {
    /** No more of a value is needed to judge it. */
    private static final int LONGEST_CELL = 64 << 10;

    /** Where a row lies in the text, and what is wrong with its quotes. */
    record Span(int from, int to, @Nullable Fault fault) {}

    final Dialect dialect;
    final List<SampleRow> rows = new ArrayList<>();
    final List<Span> spans = new ArrayList<>();
    final int usualWidth;
    final boolean hasQuotes;
    private final List<SampleRow> unspacedRows = new ArrayList<>();
    /** A copy, since the rows outlive the buffer. */
    private final byte[] cellText;

    private boolean hasSpaces;

    /**
     * Reads a text that starts at line {@code firstLine}. A row with more than {@code mostCells} is cut short, and a
     * last row whose quote does not close is left out, since it may close after the sample.
     */
    Sample(byte[] text, int length, long firstLine, Dialect dialect, int mostCells) {
        this(text, length, firstLine, dialect, mostCells, TableFinder.SAMPLE_ROWS);
    }

    Sample(byte[] text, int length, long firstLine, Dialect dialect, int mostCells, int mostRows) {
        this.dialect = dialect;
        int separator = dialect.delimiter().first & 0xFF;
        int capacity = Math.min(mostCells, 1 + (separator < 0x80 ? Words.count(text, 0, length, separator) : length));
        long[] found = new long[capacity];
        RowScanner scanner = new RowScanner(text, length, dialect, false, new Marks());
        int reach = 0;
        while (scanner.hasRow() && rows.size() < mostRows) {
            int from = scanner.position();
            long line = firstLine + scanner.lines();
            int cells = Math.min(capacity, scanner.scan(found, 0, 1, capacity));
            boolean unclosed = scanner.problem() == RowScanner.Problem.UNCLOSED_QUOTE;
            if (dialect.isBlank(text, from, scanner.rowEnd()) || (unclosed && !rows.isEmpty())) {
                continue;
            }
            for (int at = 0; at < cells; at++) {
                if (Tape.length(found[at]) > LONGEST_CELL && !rows.isEmpty()) {
                    found[at] = Tape.entry(Tape.PLAIN_STRING, Tape.position(found[at]), LONGEST_CELL);
                }
                reach = Math.max(reach, Tape.end(found[at]));
            }
            SampleRow row =
                    new SampleRow(line, firstLine + scanner.lines() - 1, new LazyCells(Arrays.copyOf(found, cells)));
            Fault fault = scanner.problem() == RowScanner.Problem.NONE ? null : RowFaults.quotes(scanner, from);
            rows.add(row);
            spans.add(new Span(from, scanner.rowEnd(), fault));
            if (dialect.spaced() && lacksSpace(text, length, found, cells)) {
                unspacedRows.add(row);
            }
            int second = cells > 1 ? Tape.position(found[1]) : 0;
            hasSpaces |= second > 1 && second < length && followsSpace(text, second);
        }
        cellText = Arrays.copyOf(scanner.data(), reach);
        usualWidth = TableFinder.usualWidth(rows);
        hasQuotes = Words.indexOf(text, 0, scanner.position(), '"') >= 0;
    }

    /** Reads one row; null if it is empty or its quotes are unsound. */
    static @Nullable SampleRow row(byte[] data, int from, int to, long line, RowLayout layout) {
        byte[] text = Arrays.copyOfRange(data, from, to + 1 + RowScanner.PADDING);
        text[to - from] = '\n';
        Sample sample = new Sample(text, to - from + 1, line, layout.dialect, layout.rowWidth + 1);
        return sample.rows.size() == 1 && sample.spans.get(0).fault() == null ? sample.rows.get(0) : null;
    }

    /** Whether a cell on one line holds the delimiter, which shows that the writer quotes cells. */
    boolean needsQuotes() {
        for (int index = 0; index < rows.size() && hasQuotes; index++) {
            SampleRow row = rows.get(index);
            if (row.line() == row.lastLine()
                    && row.cells().stream().anyMatch(cell -> cell.contains(dialect.delimiter().text))) {
                return true;
            }
        }
        return false;
    }

    Span spanOf(SampleRow row) {
        int index = 0;
        while (rows.get(index).line() != row.line()) {
            index++;
        }
        return spans.get(index);
    }

    /** How many rows have the usual width and sound quotes. */
    int regularRows() {
        int regular = 0;
        for (int index = 0; index < rows.size(); index++) {
            regular += rows.get(index).width() == usualWidth && spans.get(index).fault() == null ? 1 : 0;
        }
        return regular;
    }

    boolean isRegular() {
        return regularRows() == rows.size();
    }

    /** Whether a space follows every delimiter of the table, which makes it a part of the delimiter. */
    boolean isSpacedThroughout() {
        for (SampleRow row : unspacedRows) {
            if (row.width() == usualWidth) {
                return false;
            }
        }
        return hasSpaces;
    }

    /** Most cells of a sample are never looked at, so each becomes a string only when it is. */
    private final class LazyCells extends AbstractList<String> implements SampleRow.Unread {
        private final long[] cells;

        LazyCells(long[] cells) {
            this.cells = cells;
        }

        @Override
        public String get(int index) {
            return new String(cellText, Tape.position(cells[index]), Tape.length(cells[index]), UTF_8);
        }

        @Override
        public boolean isPlainNumber(int index) {
            int from = Tape.position(cells[index]);
            int to = Tape.end(cells[index]);
            for (int at = from; at < to; at++) {
                if ((cellText[at] < '0' || cellText[at] > '9') && (cellText[at] != '.' || at == from)) {
                    return false;
                }
            }
            return to > from;
        }

        @Override
        public int size() {
            return cells.length;
        }
    }

    private static boolean followsSpace(byte[] text, int cell) {
        return text[text[cell - 1] == '"' ? cell - 2 : cell - 1] == ' ';
    }

    /** Quoted cells have no say: some writers leave the space out before them, since most readers trip over it. */
    private static boolean lacksSpace(byte[] text, int length, long[] cells, int count) {
        for (int at = 1; at < count; at++) {
            int from = Tape.position(cells[at]);
            if (cells[at] != TextRows.NULL_CELL && from < length && text[from - 1] != '"' && text[from - 1] != ' ') {
                return true;
            }
        }
        return false;
    }
}
