package dev.decant.format.table;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ReadOptions;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Watches the rows under a header for those that are no data. A last row that is proven to be a total is left out;
 * a second table, a footer or any other total stops the command.
 */
public final class TableBody {
    private static final String ALL_ROWS = ", or give --all-rows if it is data";
    private static final Pattern BALANCE = Pattern.compile("(?i)(\\p{L}+ )?(balance|\\p{L}*saldo|kontostand):?");

    private static final Pattern ROW_COUNT = Pattern.compile("\\(\\d+ [\\p{L} ()]+\\)");

    private final TableFinder finder;
    private final Place input;
    private final Reporter reporter;
    private final List<SampleRow> top;
    private final SampleRow first;
    private final List<CellKind> kinds;
    private final Totals totals;
    private final boolean isWatched;
    private final boolean watchesGaps;

    TableBody(
            TableFinder finder, Table table, List<SampleRow> top, Place input, ReadOptions options, Reporter reporter) {
        this.finder = finder;
        this.input = input;
        this.reporter = reporter;
        this.top = top;
        this.first = table.first();
        int unbroken = Math.min(1, top.size());
        while (unbroken < top.size() && (unbroken < 2 || !top.get(unbroken).followsGap(top.get(unbroken - 1)))) {
            unbroken++;
        }
        this.kinds = RowSimilarity.kinds(RowSimilarity.below(top.subList(0, unbroken), -1), table.rowWidth());
        this.totals = new Totals(top, kinds);
        this.isWatched = !options.allRows && !top.isEmpty();
        int gaps = 0;
        for (int index = 1; index < top.size(); index++) {
            gaps += top.get(index).followsGap(top.get(index - 1)) ? 1 : 0;
        }
        boolean gapsTell = isWatched && options.keepLines == null && (gaps < 3 || gaps * 2 < top.size());
        this.watchesGaps = gapsTell && kinds.size() > 1 && kinds.stream().anyMatch(CellKind::isValue);
        if (gapsTell && gaps > 0) {
            reviewGaps();
        }
        SampleRow total = isWatched ? totals.innerTotal() : null;
        if (total != null) {
            throw doubt(total, "holds the sums of other rows", finder.leaveOut(total.line(), total.lastLine()));
        }
    }

    /** Whether the rows that follow an empty one are worth reviewing. */
    public boolean watchesGaps() {
        return watchesGaps;
    }

    /**
     * Looks at a row that follows an empty one, on any thread.
     *
     * @return whether it may be a title, so that the next row must be looked at too
     */
    public boolean reviewAfterGap(SampleRow row) {
        if (watchesGaps && mayBeHeader(row) && RowSimilarity.of(row, kinds).isLabels()) {
            throw secondTable(row);
        }
        return row.filled() == 1;
    }

    /** Whether it matters if this row is the last, which it does for few. */
    public boolean mayEndWith(SampleRow row) {
        return row.width() < first.width()
                || isNote(row)
                || isBalance(row)
                || isRowCount(row)
                || (isWatched && totals.isCandidate(row));
    }

    /**
     * Looks at the table's last rows.
     *
     * @param canSkip false once the last row has been handed on
     * @return whether the last is a total, and is to be left out
     */
    public boolean endsInTotal(List<SampleRow> tail, TableFinder.Replay replay, boolean canSkip) throws IOException {
        if (!isWatched || tail.isEmpty()) {
            return false;
        }
        reviewFooter(tail);
        SampleRow last = tail.get(tail.size() - 1);
        Totals.Verdict verdict = totals.isCandidate(last) ? totals.judge(last, tail, replay) : Totals.Verdict.DATA;
        if (verdict == Totals.Verdict.TOTAL && canSkip) {
            reporter.warn(
                    input.at(last.line()),
                    "skipped " + last.quoted() + ", which holds the sums of the rows above it",
                    "confirm this with --lines " + finder.linesBefore(last.line()) + ALL_ROWS);
            return true;
        }
        if (verdict != Totals.Verdict.DATA) {
            throw doubt(last, "may hold the sums of the rows above it", finder.endBefore(last.line()));
        }
        if (isBalance(last) || (isRowCount(last) && !isRowCount(top.get(0)))) {
            throw doubt(last, "looks like a footer", finder.endBefore(last.line()));
        }
        // An average or a count may stand below the total.
        for (SampleRow row : tail.subList(Math.max(0, tail.size() - 4), tail.size() - 1)) {
            if (totals.isNamed(row)
                    && totals.isCandidate(row)
                    && totals.judge(row, tail, replay) == Totals.Verdict.TOTAL) {
                throw doubt(row, "holds the sums of the rows above it", finder.endBefore(row.line()));
            }
        }
        return false;
    }

    /** Among the first rows, a second header also shows by the values below it. */
    private void reviewGaps() {
        boolean afterGap = false;
        for (int index = 1; index < top.size() - 1; index++) {
            SampleRow row = top.get(index);
            afterGap |= row.followsGap(top.get(index - 1));
            if (afterGap && mayBeHeader(row) && RowSimilarity.of(top, index).isLabels()) {
                throw secondTable(row);
            }
            afterGap = afterGap && row.filled() == 1;
        }
    }

    private boolean mayBeHeader(SampleRow row) {
        return row.filled() > 1 && !row.holdsValue() && !row.cells().equals(first.cells());
    }

    private void reviewFooter(List<SampleRow> tail) {
        int start = tail.size();
        while (start > 0 && isNote(tail.get(start - 1))) {
            start--;
        }
        for (int index = Math.max(start, 1); index < tail.size(); index++) {
            SampleRow row = tail.get(index);
            boolean isProse =
                    row.firstFilled().contains(": ") || row.firstFilled().split(" ", 4).length == 4;
            if ((gapsAreRare(tail) && row.followsGap(tail.get(index - 1)))
                    || (row.kind(0) == CellKind.TEXT && kinds.get(0).isValue())
                    || (isProse && first.filled() > 2 && !hasNotesAbove(row))) {
                throw doubt(row, "looks like a footer", finder.endBefore(row.line()));
            }
        }
    }

    private static boolean gapsAreRare(List<SampleRow> rows) {
        int gaps = 0;
        for (int index = 1; index < rows.size(); index++) {
            gaps += rows.get(index).filled() > 1 && rows.get(index).followsGap(rows.get(index - 1)) ? 1 : 0;
        }
        return gaps < 2;
    }

    private boolean hasNotesAbove(SampleRow row) {
        for (int index = 0; index < top.size() - 1 && top.get(index).line() < row.line(); index++) {
            if (top.get(index).filled() == 1 && top.get(index + 1).filled() > 1) {
                return true;
            }
        }
        return false;
    }

    /** A bank's closing balance is no sum of its column, but lacks the date or number that starts each entry. */
    private boolean isBalance(SampleRow row) {
        return !kinds.isEmpty()
                && kinds.get(0).isValue()
                && !row.kind(0).isValue()
                && BALANCE.matcher(row.firstFilled()).matches();
    }

    /** Under a single column, only its form tells a console's "(2 rows)" from data. */
    private static boolean isRowCount(SampleRow row) {
        return row.width() == 1
                && row.cell(0).startsWith("(")
                && ROW_COUNT.matcher(row.cell(0)).matches();
    }

    private boolean isNote(SampleRow row) {
        return first.filled() > 1 && row.filled() == 1 && CellKind.of(row.firstFilled()) == CellKind.TEXT;
    }

    private DecantException secondTable(SampleRow row) {
        long start = row.line();
        for (int index = top.size() - 1; index > 0; index--) {
            SampleRow above = top.get(index - 1);
            start = top.get(index).line() == start && above.filled() == 1 ? above.line() : start;
        }
        return doubt(row, "looks like the header of a second table", finder.endBefore(start));
    }

    private DecantException doubt(SampleRow row, String what, String remedy) {
        return DecantException.badData(input.at(row.line()), row.quoted() + " " + what, remedy + ALL_ROWS);
    }
}
