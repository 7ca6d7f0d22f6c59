package dev.decant.format.sheet;

import dev.decant.format.table.SampleRow;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A row of a sheet that is not empty.
 *
 * @param number counted from 1, as the spreadsheet shows it
 * @param cells up to the last one that is filled
 * @param bareFormula the first cell that is a formula with no saved result, or -1
 * @param bytes those of its texts, and a word for each cell
 */
public record SheetRow(long number, List<Value> cells, int bareFormula, long bytes) {
    Value cell(int index) {
        return index < cells.size() ? cells.get(index) : Value.NULL;
    }

    /** As text, padded to the width of its table as a CSV export would pad it. */
    SampleRow sample(int width) {
        List<String> texts = new ArrayList<>();
        for (int index = 0; index < Math.max(width, cells.size()); index++) {
            texts.add(cell(index) == Value.NULL ? "" : cell(index).toString());
        }
        return new SampleRow(number, number, texts);
    }

    String joined() {
        return String.join(",", sample(0).cells());
    }
}
