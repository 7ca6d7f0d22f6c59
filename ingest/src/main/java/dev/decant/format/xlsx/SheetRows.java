package dev.decant.format.xlsx;

import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet that are chosen and not empty. */
final class SheetRows implements AutoCloseable {
    private final Stream<Row> stream;
    private final Iterator<Row> rows;
    private final CellValues values;
    private final ReadOptions options;
    private long number;
    private boolean hasDropped;
    private boolean hasFormulas;
    private boolean hasResults;

    SheetRows(Sheet sheet, CellValues values, ReadOptions options) throws IOException {
        this.stream = sheet.openStream();
        this.rows = stream.iterator();
        this.values = values;
        this.options = options;
    }

    @Nullable
    SheetRow next() {
        while (rows.hasNext()) {
            Row row = rows.next();
            // Rows need not say their number.
            number = Math.max(number + 1, row.getRowNum());
            SheetRow read = new SheetRow(number, cells(row));
            if (!read.cells().isEmpty()) {
                if (isChosen(read)) {
                    return read;
                }
                hasDropped = true;
            }
        }
        return null;
    }

    /** Up to {@code count} further rows. */
    List<SheetRow> next(int count) {
        List<SheetRow> found = new ArrayList<>();
        for (SheetRow row = next(); row != null; row = found.size() < count ? next() : null) {
            found.add(row);
        }
        return found;
    }

    /** Whether the options have left any row out so far. */
    boolean hasDropped() {
        return hasDropped;
    }

    /** Programs that write formulas without computing them leave no results. */
    boolean lacksResults() {
        return hasFormulas && !hasResults;
    }

    @Override
    public void close() {
        stream.close();
    }

    private boolean isChosen(SheetRow row) {
        return (options.lines == null || options.lines.contains(row.number()))
                && (options.keepLines == null
                        || options.keepLines.matcher(row.joined()).find());
    }

    private List<Value> cells(Row row) {
        List<Value> cells = new ArrayList<>(row.getCellCount());
        int filled = 0;
        for (Cell cell : row) {
            Value value = values.of(cell);
            cells.add(value);
            if (value != Value.NULL
                    && !(value instanceof JsonString && value.toString().isBlank())) {
                filled = cells.size();
            }
            if (cell != null && cell.getFormula() != null) {
                hasFormulas = true;
                hasResults |= value != Value.NULL;
            }
        }
        return filled == cells.size() ? cells : new ArrayList<>(cells.subList(0, filled));
    }
}
