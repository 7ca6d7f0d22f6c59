package dev.decant.format.table;

import java.util.List;

/** Counts the rows that stand above a table's header: titles, export details, names of column groups. */
final class TitleRows {
    private TitleRows() {}

    /** Zero unless a later row is plainly the header, so that a doubtful file fails as ragged and loses nothing. */
    static int count(List<SampleRow> rows) {
        int columns = filledColumns(rows);
        int titles = 0;
        boolean allBare = true;
        while (titles < rows.size() - 1 && isTitle(rows, titles, columns)) {
            SampleRow title = rows.get(titles++);
            allBare &= isRemark(title) || (title.filled() == 1 && columns > 2);
        }
        if (titles == 0 || rows.get(titles).filled() * 2 <= columns) {
            return 0;
        }
        Likeness header = Likeness.of(rows, titles);
        boolean setApart = allBare || hasGapAfter(rows, titles - 1);
        return header.isLabels() || (setApart && !header.isData() && !holdsValue(rows.get(titles))) ? titles : 0;
    }

    /** The most cells that a row of the usual width fills. */
    private static int filledColumns(List<SampleRow> rows) {
        int width = TableFinder.usualWidth(rows);
        int most = 1;
        for (SampleRow row : rows) {
            if (row.cells().size() == width) {
                most = Math.max(most, row.filled());
            }
        }
        return most;
    }

    private static boolean isTitle(List<SampleRow> rows, int index, int columns) {
        SampleRow row = rows.get(index);
        if (row.filled() * 2 <= columns || row.cells().size() < columns) {
            return true;
        }
        // A title with a comma in it can be as wide as the table.
        return (isRemark(row) || hasGapAfter(rows, index))
                && index + 2 < rows.size()
                && rows.get(index + 1).filled() >= row.filled()
                && Likeness.of(rows, index + 1).isLabels()
                && !holdsValue(rows.get(index + 1));
    }

    private static boolean isRemark(SampleRow row) {
        String text = row.firstFilled();
        return text.startsWith("#") || text.startsWith("```") || text.endsWith(":");
    }

    private static boolean hasGapAfter(List<SampleRow> rows, int index) {
        return rows.get(index + 1).line() > rows.get(index).lastLine() + 1;
    }

    static boolean holdsValue(SampleRow row) {
        for (String cell : row.cells()) {
            if (CellKind.of(cell).isValue()) {
                return true;
            }
        }
        return false;
    }
}
