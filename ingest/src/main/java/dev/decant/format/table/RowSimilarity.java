package dev.decant.format.table;

import java.util.List;

/**
 * How a row compares with the columns of numbers, dates and booleans in other rows.
 *
 * @param alike how many of its cells are of their column's kind
 * @param unlike how many are of another
 */
record RowSimilarity(int alike, int unlike) {
    private static final int ROWS_COMPARED = 30;
    private static final CellKind[] KINDS = CellKind.values();

    /** Compares a row with those below it. */
    static RowSimilarity of(List<SampleRow> rows, int index) {
        SampleRow row = rows.get(index);
        List<SampleRow> below = below(rows, index);
        return of(row, kinds(below.isEmpty() ? List.of(row) : below, row.width()));
    }

    static RowSimilarity of(SampleRow row, List<CellKind> kinds) {
        int alike = 0;
        int unlike = 0;
        for (int column = 0; column < kinds.size(); column++) {
            CellKind kind = row.kind(column);
            if (kinds.get(column).isValue() && !kind.isAbsent()) {
                alike += kind == kinds.get(column) ? 1 : 0;
                unlike += kind == kinds.get(column) ? 0 : 1;
            }
        }
        return new RowSimilarity(alike, unlike);
    }

    static List<SampleRow> below(List<SampleRow> rows, int index) {
        return rows.subList(index + 1, Math.min(rows.size(), index + 1 + ROWS_COMPARED));
    }

    /** For each column, the kind of at least two in three of its filled cells, or else text. */
    static List<CellKind> kinds(List<SampleRow> rows, int width) {
        CellKind[] kinds = new CellKind[width];
        for (int column = 0; column < width; column++) {
            kinds[column] = kindOf(rows, column);
        }
        return List.of(kinds);
    }

    private static CellKind kindOf(List<SampleRow> rows, int column) {
        int[] counts = new int[KINDS.length];
        int filled = 0;
        for (int index = 0; index < rows.size(); index++) {
            CellKind kind = rows.get(index).kind(column);
            if (!kind.isAbsent()) {
                filled++;
                if (++counts[kind.ordinal()] * 3 >= (filled + rows.size() - 1 - index) * 2) {
                    return kind;
                }
            }
        }
        for (CellKind kind : KINDS) {
            if (filled > 0 && counts[kind.ordinal()] * 3 >= filled * 2) {
                return kind;
            }
        }
        return CellKind.TEXT;
    }

    /** Whether it has words over values, and no value. */
    boolean isLabels() {
        return unlike > 0 && alike == 0;
    }
}
