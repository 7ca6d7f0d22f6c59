package dev.decant.format.table;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Knows and joins a header of several rows: names of column groups above the names, or units below them. */
final class HeaderRows {
    private HeaderRows() {}

    /** Joins each column's cells. In all but the last row, an empty cell is merged with the one on its left. */
    static SampleRow join(List<SampleRow> rows) {
        int width = rows.stream().mapToInt(row -> row.width()).max().orElse(0);
        String[] parts = new String[rows.size()];
        List<String> names = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            int at = column;
            boolean merged =
                    column > 0 && rows.stream().anyMatch(row -> !row.cell(at).isEmpty());
            List<String> words = new ArrayList<>();
            for (int index = 0; index < rows.size(); index++) {
                String cell = rows.get(index).cell(column);
                merged &= cell.isEmpty() && index < rows.size() - 1;
                parts[index] = merged ? parts[index] : cell;
                if (!parts[index].isEmpty() && !parts[index].equals("-") && !words.contains(parts[index])) {
                    words.add(parts[index]);
                }
            }
            names.add(String.join(" ", words));
        }
        return new SampleRow(rows.get(0).line(), rows.get(rows.size() - 1).lastLine(), names);
    }

    /** Whether a row names groups of the columns in the row below it, rather than the whole table. */
    static boolean namesGroups(SampleRow upper, SampleRow lower) {
        return !lower.followsGap(upper)
                && upper.width() == lower.width()
                && !upper.cell(0).endsWith(":")
                && (upper.filled() > 1 || upper.cell(0).isEmpty());
    }

    /** Whether some column has a name only together with the row above. */
    static boolean needsGroups(SampleRow upper, SampleRow lower) {
        Set<String> names = new HashSet<>();
        for (int column = 0; column < lower.width(); column++) {
            String name = lower.cell(column);
            if (name.isEmpty() ? !upper.cell(column).isEmpty() : !names.add(name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the second row has words where the rows below it have only values, and so is no row of data. */
    static boolean continues(List<SampleRow> rows) {
        if (rows.size() < 3 || rows.get(0).width() < 2) {
            return false;
        }
        SampleRow row = rows.get(1);
        if (row.holdsValue()
                || row.width() != rows.get(2).width()
                || row.cells().equals(rows.get(0).cells())) {
            return false;
        }
        RowSimilarity likeness = RowSimilarity.of(rows, 1);
        if (!likeness.isLabels()) {
            return false;
        }
        int words = 0;
        for (int column = 0; column < row.width(); column++) {
            int at = column;
            words += row.kind(at) == CellKind.TEXT ? 1 : 0;
            // A word such as "unknown" comes again, beside other values.
            if (row.kind(at) == CellKind.TEXT
                    && rows.stream().skip(2).anyMatch(other -> other.cell(at).equals(row.cell(at)))) {
                return false;
            }
        }
        return likeness.unlike() > 1 || words == 1 || rows.get(0).filled() < row.filled();
    }
}
