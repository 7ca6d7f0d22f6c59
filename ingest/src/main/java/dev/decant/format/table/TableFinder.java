package dev.decant.format.table;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Fault;
import dev.decant.options.LineRanges;
import dev.decant.options.ReadOptions;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Finds the header and the columns of one input. Only rows that are plainly no data are left out, each with a warning.
 * Where a row could be read in two ways, it stops and names the option that settles it.
 */
public final class TableFinder {
    /** How many rows from the start of an input are enough to find its table. */
    public static final int SAMPLE_ROWS = 200;

    /** How many rows from the end of an input are enough to find its totals and footnotes. */
    public static final int TAIL_ROWS = 12;

    /** Reads a table's rows again. */
    public interface Replay {
        /** Gives the rows of data above a line; false if they can no longer be had. */
        boolean rowsAbove(long line, Consumer<SampleRow> rows) throws IOException;
    }

    private static final Pattern RULE = Pattern.compile("[-+|: ]*");

    private final Place input;
    private final ReadOptions options;
    private final Reporter reporter;
    private final AtomicBoolean repeatReported = new AtomicBoolean();
    private LineRanges tableLines;

    private volatile long lastLine;
    private List<SampleRow> headerRows = List.of();
    private List<SampleRow> top = List.of();

    public TableFinder(Place input, ReadOptions options, Reporter reporter) {
        this.input = input;
        this.options = options;
        this.reporter = reporter;
        this.tableLines = options.lines == null ? LineRanges.all() : options.lines;
    }

    /** The number of cells that most rows have, among those with more than one; 1 if there is no such row. */
    public static int usualWidth(List<SampleRow> rows) {
        int widest = 1;
        for (SampleRow row : rows) {
            widest = Math.max(widest, row.width());
        }
        int[] counts = new int[widest + 1];
        int usual = 1;
        for (SampleRow row : rows) {
            int width = row.width();
            usual = width > 1 && ++counts[width] > counts[usual] ? width : usual;
        }
        return usual;
    }

    /** Finds the table in the first rows that are not empty, of which there is at least one. */
    public Table find(List<SampleRow> sample) {
        boolean startIsGiven = options.header || options.noHeader || !tableLines.contains(1);
        int titles = startIsGiven ? 0 : titles(sample);
        List<SampleRow> rows = sample.subList(titles, sample.size());
        SampleRow first = rows.get(0);
        Header.checkWidth(first.width(), input.at(first.line()), options);
        boolean isGiven = options.header || options.noHeader || options.headerRows != null;
        if (!isGiven && !options.allRows && HeaderRows.continues(rows) && !isRule(rows.get(1))) {
            throw severalRows(rows.get(1), "looks like units, or a second row of the header");
        }
        boolean hasHeader = isGiven ? !options.noHeader : isHeader(rows);
        if (titles > 0) {
            reportTitles(sample.subList(0, titles), first);
            tableLines = tableLines.without(1, first.line() - 1);
        }
        if (!hasHeader) {
            top = rows;
            return unheaded(first);
        }
        headerRows = rows.subList(0, Math.min(rows.size(), options.headerRows == null ? 1 : options.headerRows));
        top = rows.subList(headerRows.size(), rows.size());
        SampleRow header = headerRows.size() == 1 ? first : HeaderRows.join(headerRows);
        long dataLine = header.lastLine() + 1;
        if (!options.header && !options.allRows && !top.isEmpty() && isRule(top.get(0))) {
            SampleRow rule = top.get(0);
            tableLines = tableLines.without(rule.line(), rule.lastLine());
            reporter.warn(
                    input.at(rule.line()),
                    "skipped the rule " + rule.quoted() + " under the header",
                    "confirm this with --lines " + tableLines + ", or give --all-rows if it is data");
            dataLine = rule.lastLine() + 1;
            top = top.subList(1, top.size());
        }
        List<SampleRow> headed = new ArrayList<>(top);
        headed.add(0, header);
        return headed(headed, dataLine);
    }

    /** The rows of the header that was found, as the input has them. */
    public List<SampleRow> headerRows() {
        return headerRows;
    }

    /** Reviews the first rows of the table that was found, and gives the means to review the rest. */
    public TableBody body(Table table) {
        return new TableBody(this, table, top, input, options, reporter);
    }

    /** Says which line is the input's last, so that a remedy can count from the end. */
    public void endsAt(long line) {
        lastLine = line;
    }

    /** Whether a line is known to be one of the last. */
    public boolean isNearEnd(long line) {
        return lastLine >= line && lastLine - line < TAIL_ROWS;
    }

    /** The names of column groups are no titles if the header needs them. */
    private int titles(List<SampleRow> sample) {
        int titles = TitleRows.count(sample);
        if (options.headerRows != null) {
            int missing = options.headerRows - 1;
            for (int at = titles; missing > 0 && HeaderRows.continues(sample.subList(at, sample.size())); at++) {
                missing--;
            }
            while (missing-- > 0 && titles > 0 && HeaderRows.namesGroups(sample.get(titles - 1), sample.get(titles))) {
                titles--;
            }
        } else if (titles > 0
                && HeaderRows.namesGroups(sample.get(titles - 1), sample.get(titles))
                && HeaderRows.needsGroups(sample.get(titles - 1), sample.get(titles))) {
            throw severalRows(sample.get(titles - 1), "seems to name groups of the columns below it");
        }
        return titles;
    }

    private DecantException severalRows(SampleRow row, String what) {
        return DecantException.badData(
                input.at(row.line()),
                row.quoted() + " " + what,
                "join it to the names with --header-rows 2, or give --header-rows 1 if it is no part of them");
    }

    /** Says once, from any thread, that the header has come again. */
    public void reportRepeat(long line) {
        if (!repeatReported.getAndSet(true)) {
            reporter.warn(input.at(line), "the header comes again; this and any other repeat is skipped", "");
        }
    }

    /** The remedy for a row that may not belong to the table at all. */
    public String leaveOut(long line, long lastLine) {
        return "leave it out with --lines " + tableLines.without(line, lastLine);
    }

    /** The remedy for a row that may be the first after the table. */
    public String endBefore(long line) {
        return "end the table above it with --lines " + linesBefore(line);
    }

    /** Counted from the end where that is near, so that it also fits tomorrow's longer file. */
    LineRanges linesBefore(long line) {
        return isNearEnd(line) && tableLines.last() == Long.MAX_VALUE
                ? tableLines.withoutLast((int) (lastLine - line + 1))
                : tableLines.without(line, Long.MAX_VALUE);
    }

    /** The fault of a row that fills a column which had neither a name nor any value in the sample. */
    public static Fault valueWithoutColumn(int cell) {
        return Fault.badRow(
                "cell " + (cell + 1) + " holds a value, but the header has no name for it",
                "name the column in the header, or give --header to keep unnamed columns");
    }

    private void reportTitles(List<SampleRow> titles, SampleRow header) {
        SampleRow top = titles.get(0);
        String rows = titles.size() == 1 ? "the title row " : titles.size() + " title rows, from ";
        reporter.warn(
                input.at(top.line()),
                "skipped " + rows + top.quoted() + "; the header is line " + header.line(),
                "confirm this with --lines " + tableLines.without(1, header.line() - 1)
                        + ", or give --header if the first row is the header");
    }

    private boolean isHeader(List<SampleRow> rows) {
        SampleRow first = rows.get(0);
        Place place = input.at(first.line());
        FirstRow verdict = FirstRow.of(rows);
        if (verdict == FirstRow.EITHER) {
            throw DecantException.badData(
                    place,
                    first.quoted() + " could be the header, or the first row of data",
                    "give --header if it names the columns, or else --no-header");
        }
        if (verdict == FirstRow.DATA) {
            reporter.warn(
                    place,
                    "there seems to be no header, so " + first.quoted() + " is read as data, in columns c1, c2...",
                    "confirm this with --no-header, or give --header if the row names the columns");
            return false;
        }
        boolean mostlyUnnamed = rows.size() > 1
                && rows.get(1).width() <= first.width()
                && (first.filled() * 2 < rows.get(1).filled() || isPaddedTitle(rows));
        if (mostlyUnnamed) {
            throw DecantException.badData(
                    place,
                    first.quoted() + " could be a title, since it names too few columns for a header",
                    "start the table with --lines "
                            + tableLines.without(1, rows.get(1).line() - 1) + ", or give --header if it is the header");
        }
        return true;
    }

    private static boolean isPaddedTitle(List<SampleRow> rows) {
        return rows.get(0).filled() == 1
                && !rows.get(0).cell(0).isEmpty()
                && rows.get(0).width() == 2
                && rows.get(1).filled() == 2
                && !rows.get(1).holdsValue();
    }

    /** As the consoles of databases and Markdown draw it. A dash or two may stand for a missing value. */
    private static boolean isRule(SampleRow row) {
        return row.firstFilled().contains("--")
                && row.cells().stream().allMatch(cell -> RULE.matcher(cell).matches())
                && row.cells().stream().anyMatch(cell -> cell.contains("---"));
    }

    private Table unheaded(SampleRow first) {
        List<String> names = new ArrayList<>();
        List<Integer> cells = new ArrayList<>();
        for (int cell = 0; cell < first.width(); cell++) {
            names.add(Header.unnamed(cell));
            cells.add(cell);
        }
        return new Table(first, false, first.line(), List.copyOf(names), cells, cells.size());
    }

    private Table headed(List<SampleRow> rows, long dataLine) {
        SampleRow header = rows.get(0);
        List<String> names = new ArrayList<>();
        List<Integer> cells = new ArrayList<>();
        for (int cell = 0; cell < header.width(); cell++) {
            String name = header.cell(cell).replace("\uFEFF", "");
            if (!name.isEmpty() || options.header || isFilled(rows, cell)) {
                names.add(name.isEmpty() ? Header.unnamed(cell) : name);
                cells.add(cell);
            }
        }
        if (cells.isEmpty()) {
            return unheaded(header);
        }
        // One row with a spare separator may be a cell that was split in two; in most rows, it is a habit.
        int width = header.width();
        int usual = usualWidth(rows.subList(1, rows.size()));
        boolean trailing = usual > width && usual <= options.maxColumns && trailsMostRows(rows, usual);
        List<String> unique = Header.unique(names, input.at(header.line()), reporter);
        return new Table(header, true, dataLine, unique, cells, trailing ? usual : width);
    }

    private static boolean trailsMostRows(List<SampleRow> rows, int width) {
        int trailed = 0;
        for (SampleRow row : rows) {
            trailed += row.width() == width && row.cell(width - 1).isEmpty() ? 1 : 0;
        }
        return trailed * 10 >= (rows.size() - 1) * 9;
    }

    private static boolean isFilled(List<SampleRow> rows, int cell) {
        for (SampleRow row : rows) {
            if (!row.cell(cell).isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
