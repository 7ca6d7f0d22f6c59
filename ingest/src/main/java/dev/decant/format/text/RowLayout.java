package dev.decant.format.text;

import dev.decant.flow.Fault;
import dev.decant.json.Keys;
import java.util.List;

/** What the rows under one header look like. Workers share it. */
abstract class RowLayout {
    final Dialect dialect;
    final List<String> names;
    final Keys keys;

    /** The position of each column among a row's cells, rising. */
    final int[] cellOfColumn;

    /** The most cells that a row may have; those that belong to no column must be empty. */
    final int rowWidth;

    RowLayout(Dialect dialect, List<String> names, int[] cellOfColumn, int rowWidth) {
        this.dialect = dialect;
        this.names = names;
        this.keys = Keys.of(names);
        this.cellOfColumn = cellOfColumn;
        this.rowWidth = rowWidth;
    }

    /** The positions of columns that follow one another with no gap. */
    static int[] inOrder(int columns) {
        int[] cells = new int[columns];
        for (int column = 0; column < columns; column++) {
            cells[column] = column;
        }
        return cells;
    }

    /** Whether a row is no data but a part of the format, such as a comment. */
    abstract boolean passesOver(byte[] text, int from, int to, long line);

    /** Whether a row that has a cell for each column is data as it stands, which is quicker to tell than the opposite. */
    boolean isPlain(byte[] text, int from, int to) {
        return false;
    }

    /** The fault of a row with too few or too many cells. */
    abstract Fault ragged(int cells, long line, long lastLine);

    /** The fault of a row that fills a cell which belongs to no column. */
    Fault valueWithoutColumn(int cell, long line) {
        return ragged(cell + 1, line, line);
    }

    /** Looks at a sound row that spans several lines. */
    void reviewLineBreaks(byte[] text, int from, int to, long line) {
        // Only CSV has such rows.
    }

    /** Looks at a sound row that follows an empty one, and says whether the next must be looked at too. */
    boolean reviewAfterGap(byte[] text, int from, int to, long line) {
        return false;
    }

    /** Whether a cell of one dash is null. */
    boolean hasDashForNull() {
        return false;
    }

    static String hasCells(int cells) {
        return "the row has " + cells + (cells == 1 ? " cell" : " cells");
    }
}
