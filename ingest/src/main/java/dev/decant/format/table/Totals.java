package dev.decant.format.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Knows a totals row by its sums. It is proven only where chance could not make them; short of that, the user is asked. */
final class Totals {
    /** What the arithmetic says of a row. */
    enum Verdict {
        DATA,
        TOTAL,
        EITHER
    }

    /** How far a row that cannot be checked must exceed the rows in sight, to be suspected. */
    private static final int FAR_LARGER = 100;

    /** They are compiled only for a table that needs them. An ending makes "totals", "totale" or "Summe". */
    private static final class Words {
        static final String TOTAL = "(total|sum)(s|e|es|t|a|me)?";
        static final Pattern ONLY_TOTAL = Pattern.compile("(?i)(grand )?" + TOTAL + " ?:?");
        static final Pattern WITH_TOTAL = Pattern.compile("(?<!\\p{L})(sub)?" + TOTAL + "(?!\\p{L})");
    }

    private final List<SampleRow> top;
    private final List<CellKind> kinds;

    /** Takes the table's first rows of data, and the kinds of its columns. */
    Totals(List<SampleRow> top, List<CellKind> kinds) {
        this.top = top;
        this.kinds = kinds;
    }

    /** A quick test that nearly every row of data fails, so that a table is seldom added up. */
    boolean isCandidate(SampleRow row) {
        if (!hasOnlyLabelsAndNumbers(row)) {
            return false;
        }
        return isNamed(row) || lacksLabel(row) || isInSight(row) || exceeds(row, top, top.size() / 2.0, true);
    }

    /** Judges a candidate among the last rows, which are {@code tail}. */
    Verdict judge(SampleRow row, List<SampleRow> tail, TableFinder.Replay replay) throws IOException {
        Sums sums = new Sums(kinds.size());
        if (isInSight(row)) {
            above(row, top).forEach(sums::add);
        } else if (!replay.rowsAbove(row.line(), sums::add)) {
            List<SampleRow> seen = new ArrayList<>(top);
            seen.addAll(above(row, tail));
            // Amounts of both signs may add up to little.
            boolean isLabelled =
                    lacksId(row) || Words.ONLY_TOTAL.matcher(row.firstFilled()).matches();
            return isLabelled || exceeds(row, seen, FAR_LARGER, false) ? Verdict.EITHER : Verdict.DATA;
        }
        Sums.Match match = sums.match(row, 1);
        boolean labelled = row.kind(0) != CellKind.NUMBER;
        if (isProven(row, match)) {
            return Verdict.TOTAL;
        }
        Sums.Match withSubtotals = sums.match(row, 2);
        boolean doubtful = isUnlikely(match)
                || (isNamed(row) && match.equal() + match.near() + withSubtotals.equal() > 0)
                || (labelled
                        && match.isWhole()
                        && (lacksLabel(row) || match.addends() > 2 || match.digits() > 2 || match.columns() > 1))
                || (labelled && withSubtotals.other() == 0 && withSubtotals.addends() > 4 && isUnlikely(withSubtotals));
        return doubtful ? Verdict.EITHER : Verdict.DATA;
    }

    private boolean isProven(SampleRow row, Sums.Match match) {
        if (Words.ONLY_TOTAL.matcher(row.firstFilled()).matches()) {
            return match.isWhole() || match.digits() >= 3;
        }
        boolean beyondChance = match.addends() >= 3
                && (match.columns() + (lacksId(row) ? 1 : 0) >= 2 || match.digits() >= (match.addends() >= 5 ? 3 : 4));
        return beyondChance
                && row.kind(0) != CellKind.NUMBER
                && (match.isWhole() || (isNamed(row) && match.digits() >= 5));
    }

    /** Whether a row has none of the ids or dates that start the others, and leaves a cell empty that they all fill. */
    private boolean lacksId(SampleRow row) {
        return kinds.get(0).isValue()
                && !row.kind(0).isValue()
                && IntStream.range(0, kinds.size()).anyMatch(column -> lacksCell(row, column));
    }

    /** The first row in sight, other than the last, that adds up the group above it or all the rows below it. */
    @Nullable
    SampleRow innerTotal() {
        int groupStart = 0;
        for (int index = 0; index < top.size() - 1; index++) {
            SampleRow row = top.get(index);
            if (index > 0 && row.kind(0) != CellKind.EMPTY && !isNamed(row)) {
                continue;
            }
            List<SampleRow> group = index == 0 ? top.subList(1, top.size()) : top.subList(groupStart, index);
            if (row.kind(0) != CellKind.NUMBER && hasOnlyNumbersAsValues(row) && addsUp(row, group, index == 0)) {
                return row;
            }
            groupStart = index == 0 ? 0 : index + 1;
        }
        return null;
    }

    private boolean addsUp(SampleRow row, List<SampleRow> group, boolean leads) {
        if (leads && !exceeds(row, group, 1, true)) {
            return false;
        }
        Sums sums = new Sums(kinds.size());
        group.forEach(sums::add);
        Sums.Match match = sums.match(row, 1);
        // The rest of a long table is out of sight, but few rows of data outweigh all that is in it.
        boolean outweighs = leads && group.size() > TableFinder.SAMPLE_ROWS / 2 && exceeds(row, group, 20, true);
        return isNamed(row)
                ? outweighs || (match.equal() > 0 && (match.other() == 0 || isUnlikely(match)))
                : match.other() == 0 && isUnlikely(match) && match.digits() > 3;
    }

    /** Whether a row's label has the word "total" or "sum", or is a word in a column of numbers or dates. */
    boolean isNamed(SampleRow row) {
        if (row.kind(0).isValue()) {
            return false;
        }
        String label = row.firstFilled().toLowerCase(Locale.ROOT);
        return (kinds.get(0).isValue() && row.kind(0) == CellKind.TEXT)
                || ((label.contains("total") || label.contains("sum"))
                        && Words.WITH_TOTAL.matcher(label).find());
    }

    /** Whether chance would seldom make these sums, which is cause to ask. */
    private static boolean isUnlikely(Sums.Match match) {
        return match.digits() >= (match.addends() > 2 ? 3 : 4);
    }

    private boolean isInSight(SampleRow row) {
        return row.line() <= top.get(top.size() - 1).line();
    }

    private boolean lacksLabel(SampleRow row) {
        return lacksCell(row, 0);
    }

    private boolean lacksCell(SampleRow row, int column) {
        return row.cell(column).isEmpty()
                && above(row, top).stream()
                        .noneMatch(other -> other.cell(column).isEmpty());
    }

    /** A row with a date, or with only such labels as other rows have, is data. */
    private boolean hasOnlyLabelsAndNumbers(SampleRow row) {
        if (!hasOnlyNumbersAsValues(row)) {
            return false;
        }
        boolean hasLabel = false;
        List<SampleRow> above = above(row, top);
        for (int column = 0; column < kinds.size(); column++) {
            int at = column;
            if (row.kind(at) == CellKind.TEXT) {
                hasLabel = true;
                if (above.stream().noneMatch(other -> other.cell(at).equals(row.cell(at)))) {
                    return true;
                }
            }
        }
        return !hasLabel || isNamed(row);
    }

    private boolean hasOnlyNumbersAsValues(SampleRow row) {
        boolean hasNumber = false;
        for (int column = 0; column < kinds.size(); column++) {
            CellKind kind = row.kind(column);
            if (kind.isValue() && kind != CellKind.NUMBER) {
                return false;
            }
            hasNumber |= kind == CellKind.NUMBER;
        }
        return hasNumber;
    }

    /**
     * Whether one of the row's numbers is {@code times} the others of its column, or more: times their mean, or their
     * largest. A number in the first column is a row's id, which grows without being a sum.
     */
    private boolean exceeds(SampleRow row, List<SampleRow> others, double times, boolean ofMean) {
        if (kinds.size() > 1 && row.kind(0) == CellKind.NUMBER) {
            return false;
        }
        for (int column = 0; column < kinds.size(); column++) {
            if (kinds.get(column) == CellKind.NUMBER
                    && row.kind(column) == CellKind.NUMBER
                    && (exceeds(row, others, column, '.', times, ofMean)
                            || exceeds(row, others, column, ',', times, ofMean))) {
                return true;
            }
        }
        return false;
    }

    private static boolean exceeds(
            SampleRow row, List<SampleRow> others, int column, char mark, double times, boolean ofMean) {
        // Without its mark a fraction would pass for a large number.
        String cell = row.cell(column);
        char rival = mark == '.' ? ',' : '.';
        int last = cell.lastIndexOf(rival);
        if (last > cell.lastIndexOf(mark) && !cell.substring(last + 1).matches("\\d{3}\\D*")) {
            return false;
        }
        double sum = 0;
        double largest = 0;
        for (SampleRow other : others) {
            double amount = other.kind(column) == CellKind.NUMBER ? Sums.amount(other.cell(column), mark) : 0;
            sum += amount;
            largest = Math.max(largest, Math.abs(amount));
        }
        double measure = ofMean ? Math.max(Math.abs(sum) / others.size() * times, largest) : largest * times;
        return largest > 0 && Math.abs(Sums.amount(cell, mark)) > measure;
    }

    private static List<SampleRow> above(SampleRow row, List<SampleRow> rows) {
        return rows.stream().filter(other -> other.line() < row.line()).toList();
    }
}
