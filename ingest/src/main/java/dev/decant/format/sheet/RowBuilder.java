package dev.decant.format.sheet;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the cells of one row after another, within the limits. */
public final class RowBuilder {
    /** The most that any spreadsheet program has. */
    public static final int MOST_COLUMNS = 16_384;

    private final Place input;
    private final int maxRecordSize;
    private final boolean keepsBlanks;
    private Value[] cells = new Value[0];
    private int size;
    private long number;
    private int filled;
    private long bytes;
    private int bareFormula;
    private boolean hasCells;

    /** If it keeps blanks, a row of cells with no values is a row, and a last cell of spaces is a cell. */
    public RowBuilder(Place input, int maxRecordSize, boolean keepsBlanks) {
        this.input = input;
        this.maxRecordSize = maxRecordSize;
        this.keepsBlanks = keepsBlanks;
    }

    public static DecantException tooLarge(Place place, int limit) {
        return DecantException.badData(
                place, "a row is larger than the limit of " + limit + " bytes", "raise --max-record-size");
    }

    /** Starts the row of a number, counted from 1. */
    public void start(long row) {
        number = row;
        size = 0;
        filled = 0;
        bytes = 0;
        bareFormula = -1;
        hasCells = false;
    }

    /** Sets a cell, counted from 0. */
    public void set(int column, Value value) throws IOException {
        hasCells = true;
        if (value == Value.NULL) {
            return;
        }
        if (column >= MOST_COLUMNS) {
            throw new IOException("a cell lies beyond the last column");
        }
        if (column >= cells.length) {
            cells = Arrays.copyOf(cells, 2 * column + 1);
        }
        while (size <= column) {
            cells[size++] = Value.NULL;
        }
        Value earlier = cells[column];
        cells[column] = value;
        if (earlier != Value.NULL && !earlier.equals(value)) {
            throw new IOException("a cell of row " + number + " has two values");
        }
        filled = isBlank(value) && !keepsBlanks ? filled : Math.max(filled, column + 1);
        bytes += value instanceof JsonString text ? text.end() - text.start() : 0;
        if (bytes > maxRecordSize) {
            throw tooLarge(input.at(number), maxRecordSize);
        }
    }

    /** Marks a cell as a formula with no saved result. */
    public void setBareFormula(int column) {
        bareFormula = bareFormula < 0 ? column : bareFormula;
    }

    /** The row; null if it is empty. */
    public @Nullable SheetRow finish() {
        return filled == 0 && bareFormula < 0 && !(hasCells && keepsBlanks)
                ? null
                : new SheetRow(number, filledCells(), bareFormula, bytes + (long) Long.BYTES * filled);
    }

    /** Arrays.copyOf would make the array by reflection until the code is fully compiled. */
    private List<Value> filledCells() {
        Value[] copy = new Value[filled];
        System.arraycopy(cells, 0, copy, 0, filled);
        return Arrays.asList(copy);
    }

    private static boolean isBlank(Value value) {
        return value instanceof JsonString text
                && text.bytes()[text.start()] <= ' '
                && text.toString().isBlank();
    }
}
