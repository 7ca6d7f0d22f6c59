package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.flow.Fault;
import dev.decant.flow.TextRows;
import dev.decant.format.table.SampleRow;
import dev.decant.format.table.TableFinder;
import dev.decant.json.Tape;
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
    private final List<SampleRow> unspacedRows = new ArrayList<>();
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
        int capacity = Math.min(mostCells, length);
        long[] found = new long[capacity];
        RowScanner scanner = new RowScanner(text, length, dialect, false, new Marks());
        while (scanner.hasRow() && rows.size() < mostRows) {
            int from = scanner.position();
            long line = firstLine + scanner.lines();
            int cells = Math.min(capacity, scanner.scan(found, 0, 1, capacity));
            boolean unclosed = scanner.problem() == RowScanner.Problem.UNCLOSED_QUOTE;
            if (dialect.isBlank(text, from, scanner.rowEnd()) || (unclosed && !rows.isEmpty())) {
                continue;
            }
            SampleRow row = new SampleRow(line, firstLine + scanner.lines() - 1, strings(scanner, found, cells));
            Fault fault = scanner.problem() == RowScanner.Problem.NONE ? null : RowFaults.quotes(scanner, from);
            rows.add(row);
            spans.add(new Span(from, scanner.rowEnd(), fault));
            if (dialect.spaced() && lacksSpace(text, length, found, cells)) {
                unspacedRows.add(row);
            }
            int second = cells > 1 ? Tape.position(found[1]) : 0;
            hasSpaces |= second > 1 && second < length && followsSpace(text, second);
        }
        usualWidth = TableFinder.usualWidth(rows);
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
        return rows.stream()
                .filter(row -> row.line() == row.lastLine())
                .flatMap(row -> row.cells().stream())
                .anyMatch(cell -> cell.contains(dialect.delimiter().text));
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
            regular += rows.get(index).cells().size() == usualWidth
                            && spans.get(index).fault() == null
                    ? 1
                    : 0;
        }
        return regular;
    }

    boolean isRegular() {
        return regularRows() == rows.size();
    }

    /** Whether a space follows every delimiter of the table, which makes it a part of the delimiter. */
    boolean isSpacedThroughout() {
        for (SampleRow row : unspacedRows) {
            if (row.cells().size() == usualWidth) {
                return false;
            }
        }
        return hasSpaces;
    }

    private List<String> strings(RowScanner scanner, long[] cells, int count) {
        List<String> strings = new ArrayList<>(count);
        for (int at = 0; at < count; at++) {
            int length = Math.min(Tape.length(cells[at]), rows.isEmpty() ? Integer.MAX_VALUE : LONGEST_CELL);
            strings.add(new String(scanner.data(), Tape.position(cells[at]), length, UTF_8));
        }
        return strings;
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
