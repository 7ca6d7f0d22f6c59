package dev.decant.jq.builtin;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;
import java.util.Arrays;

/**
 * {@code @csv} and {@code @tsv}. Rows made from one record tend to start with the very same values, whose text is then
 * kept from the row before.
 */
final class DelimitedLine extends Node {
    private final boolean tabs;
    private final ByteSink line = new ByteSink();
    private JsonArray previous = JsonArray.EMPTY;

    /** Where the text of each cell of the previous row starts, its delimiter included, and where the last ends. */
    private int[] starts = new int[1];

    DelimitedLine(boolean tabs) {
        this.tabs = tabs;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        return format(input);
    }

    Value format(Value input) {
        if (!(input instanceof JsonArray row)) {
            throw RaisedError.about(input, "cannot be " + (tabs ? "tsv" : "csv") + "-formatted, only array");
        }
        int kept = row.sharedPrefix(previous);
        previous = JsonArray.EMPTY;
        if (starts.length <= row.size()) {
            starts = Arrays.copyOf(starts, row.size() + 1);
        }
        line.setSize(starts[kept]);
        for (int index = kept; index < row.size(); index++) {
            if (index > 0) {
                line.append(tabs ? '\t' : ',');
            }
            if (tabs) {
                Rows.tsvCell(row.valueAt(index), line);
            } else {
                Rows.csvCell(row.valueAt(index), line);
            }
            starts[index + 1] = line.size();
        }
        previous = row;
        return line.toJsonString();
    }
}
