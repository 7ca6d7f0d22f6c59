package dev.decant.format.sheet;

import dev.decant.flow.Fault;
import dev.decant.flow.ParsedChunk;
import dev.decant.format.table.Table;
import dev.decant.format.table.TableFinder;
import dev.decant.json.JsonObject;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of a sheet. A row's number stands for its line. */
final class SheetChunk implements ParsedChunk {
    /** The sheet of some rows. One of several is named in their faults, since a line does not tell it. */
    record Origin(String sheet, boolean isStacked) {}

    private final Origin origin;
    private final List<SheetRow> rows;
    private final Keys keys;
    private final List<String> names;
    private final int[] cellOfColumn;
    private final long firstLine;
    private final int emptyRows;

    SheetChunk(Origin origin, List<SheetRow> rows, Table table, Keys keys, long firstLine, int emptyRows) {
        this.origin = origin;
        this.rows = rows;
        this.keys = keys;
        this.names = table.names();
        this.cellOfColumn = table.cellsOfColumns();
        this.firstLine = firstLine;
        this.emptyRows = emptyRows;
    }

    /** A number that a workbook holds as text is written as its author's country does. */
    @Override
    public boolean impliesDecimalPoint() {
        return false;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public String sheet() {
        return origin.sheet;
    }

    @Override
    public @Nullable Fault fault(int record) {
        Fault fault = faultOf(record);
        return fault == null || !origin.isStacked
                ? fault
                : Fault.badRow("in the sheet \"" + origin.sheet + "\", " + fault.reason(), fault.remedy());
    }

    private @Nullable Fault faultOf(int record) {
        if (rows.get(record).bareFormula() >= 0) {
            return bareFormula(rows.get(record));
        }
        List<Value> cells = rows.get(record).cells();
        int column = 0;
        for (int cell = 0; cell < cells.size(); cell++) {
            if (column < cellOfColumn.length && cellOfColumn[column] == cell) {
                column++;
            } else if (cells.get(cell) != Value.NULL
                    && !cells.get(cell).toString().isBlank()) {
                return TableFinder.valueWithoutColumn(cell);
            }
        }
        return null;
    }

    @Override
    public Value value(int record) {
        Value[] cells = new Value[cellOfColumn.length];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = rows.get(record).cell(cellOfColumn[column]);
        }
        return JsonObject.of(keys, cells);
    }

    @Override
    public String raw(int record) {
        return rows.get(record).joined();
    }

    @Override
    public long linesBefore(int record) {
        return rows.get(record).number() - firstLine;
    }

    @Override
    public long lineCount() {
        return rows.isEmpty() ? 0 : linesBefore(rows.size() - 1) + 1;
    }

    @Override
    public int emptyRows() {
        return emptyRows;
    }

    static Fault bareFormula(SheetRow row) {
        return Fault.badRow(
                "the formula in cell " + (row.bareFormula() + 1) + " has no saved result",
                "open the workbook in a spreadsheet program and save it again");
    }
}
