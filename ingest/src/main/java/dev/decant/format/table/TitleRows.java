package dev.decant.format.table;

import java.util.List;

/** Counts the rows that stand above a table's header: titles, export details, names of column groups. */
final class TitleRows {
    /** More rows than this, other than remarks, may well be data. */
    private static final int MOST_TITLES = 30;

    private TitleRows() {}

    /** Zero unless a later row is plainly the header, so that a doubtful file fails as ragged and loses nothing. */
    static int count(List<SampleRow> rows) {
        int titles = Math.max(aboveGap(rows), narrowRows(rows));
        return titles > 0 && mayBeData(rows.subList(0, titles)) ? 0 : titles;
    }

    /** Details such as an account and its balance may outnumber the rows of the wider table below them. */
    private static int aboveGap(List<SampleRow> rows) {
        for (int index = 0; index < Math.min(rows.size() - 2, MOST_TITLES); index++) {
            SampleRow next = rows.get(index + 1);
            if (next.followsGap(rows.get(index))
                    && rows.subList(0, index + 1).stream().allMatch(above -> above.filled() < next.filled())
                    && next.width() == rows.get(index + 2).width()
                    && RowSimilarity.of(rows, index + 1).isLabels()) {
                return index + 1;
            }
        }
        return 0;
    }

    private static int narrowRows(List<SampleRow> rows) {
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
        RowSimilarity header = RowSimilarity.of(rows, titles);
        boolean setApart = allBare || rows.get(titles).followsGap(rows.get(titles - 1));
        boolean isHeader = FirstRow.of(rows.subList(titles, rows.size())) == FirstRow.HEADER;
        return isHeader && (setApart || header.unlike() > 0 || rows.get(titles).holdsValue()) ? titles : 0;
    }

    /** Whether the rows are too many for titles, or hold a header with two rows of values under it. */
    private static boolean mayBeData(List<SampleRow> titles) {
        List<SampleRow> plain = titles.stream().filter(row -> !isRemark(row)).toList();
        List<SampleRow> wide = plain.stream().filter(row -> row.filled() > 1).toList();
        if (plain.size() > MOST_TITLES) {
            return true;
        }
        if (wide.size() < 3 || wide.get(0).holdsValue()) {
            return false;
        }
        for (int column = 0; column < wide.get(0).width(); column++) {
            int at = column;
            CellKind kind = wide.get(1).kind(at);
            if (kind.isValue() && wide.stream().skip(1).allMatch(row -> row.kind(at) == kind)) {
                return true;
            }
        }
        return false;
    }

    /** The most cells that a row of the usual width fills. */
    private static int filledColumns(List<SampleRow> rows) {
        int width = TableFinder.usualWidth(rows);
        int most = 1;
        for (SampleRow row : rows) {
            if (row.width() == width) {
                most = Math.max(most, row.filled());
            }
            if (most == width) {
                break;
            }
        }
        return most;
    }

    private static boolean isTitle(List<SampleRow> rows, int index, int columns) {
        SampleRow row = rows.get(index);
        if (row.filled() * 2 <= columns || row.width() < columns) {
            return true;
        }
        // A title with a comma in it can be as wide as the table.
        return (isRemark(row) || rows.get(index + 1).followsGap(row))
                && index + 2 < rows.size()
                && rows.get(index + 1).filled() >= row.filled()
                && RowSimilarity.of(rows, index + 1).isLabels()
                && !rows.get(index + 1).holdsValue();
    }

    private static boolean isRemark(SampleRow row) {
        String text = row.firstFilled();
        return text.startsWith("#") || text.startsWith("```") || text.endsWith(":");
    }
}
