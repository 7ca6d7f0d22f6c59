package dev.decant.output;

import dev.decant.flow.TextRows;
import dev.decant.format.table.Header;
import dev.decant.json.ByteSink;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonWriter;
import dev.decant.json.Keys;
import dev.decant.json.Tape;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes rows as CSV or TSV, under the columns that this batch has met so far. Nested values are written as JSON. */
final class DelimitedEncoder implements RowEncoder {
    private final EncodedRows encoded;
    private final ByteSink sink;
    private final CellStyle style;
    private final int maxColumns;
    private final List<String> names = new ArrayList<>();
    private final Map<JsonString, Integer> columnOfKey = new HashMap<>();
    private final IdentityHashMap<Keys, int[]> columnsOfShape = new IdentityHashMap<>();
    private final ByteSink json = new ByteSink();
    private final JsonWriter jsonWriter = JsonWriter.keepingNumbers(json);
    private Value[] cells = new Value[0];

    DelimitedEncoder(EncodedRows encoded, CellStyle style, int maxColumns) {
        this.encoded = encoded;
        this.sink = encoded.bytes;
        this.style = style;
        this.maxColumns = maxColumns;
        encoded.names = names;
    }

    @Override
    public void declare(List<String> declared) {
        for (String name : declared) {
            columnOf(JsonString.of(name));
        }
    }

    @Override
    public void add(Value row) {
        if (names.size() > maxColumns) {
            // The writer refuses this batch; rows ever wider would only use up memory first.
            return;
        }
        Container values = row instanceof Container container ? container : JsonArray.of(row);
        int[] columns = columnsOf(values);
        if (cells.length != names.size()) {
            cells = new Value[names.size()];
            encoded.ragged |= encoded.size() > 0;
        }
        Arrays.fill(cells, Value.NULL);
        for (int index = 0; index < columns.length; index++) {
            cells[columns[index]] = values.valueAt(index);
        }
        for (int column = 0; column < cells.length; column++) {
            if (column > 0) {
                sink.append(style.delimiter);
            }
            write(cells[column]);
        }
        sink.append('\n');
        encoded.endRow();
    }

    @Override
    public void addAll(TextRows rows, int count, int[] columns, List<String> columnNames) {
        encoded.names = columnNames;

        for (int record = 0; record < count; record++) {
            addCells(rows, record, columns);
            encoded.endRow();
        }
    }

    @Override
    public EncodedRows rows() {
        return encoded;
    }

    private void addCells(TextRows rows, int record, int[] columns) {
        byte[] data = rows.data();
        long[] cells = rows.cells();
        int stride = rows.stride();
        for (int column : columns) {
            long cell = cells[column * stride + record];
            if (cell != TextRows.NULL_CELL) {
                style.write(data, Tape.position(cell), Tape.end(cell), sink);
            }
            sink.append(style.delimiter);
        }
        sink.bytes()[sink.size() - 1] = '\n';
    }

    private void write(Value cell) {
        if (cell instanceof JsonString text) {
            style.write(text.bytes(), text.start(), text.end(), sink);
        } else if (cell != Value.NULL) {
            json.clear();
            jsonWriter.write(cell);
            // JSON needs quotes around NaN and the infinities, but a cell does not.
            int quote = json.bytes()[0] == '"' ? 1 : 0;
            style.write(json.bytes(), quote, json.size() - quote, sink);
        }
    }

    private int[] columnsOf(Container row) {
        Keys keys = row instanceof JsonObject object ? object.keys() : null;
        int[] columns = keys == null ? null : columnsOfShape.get(keys);
        if (columns == null) {
            columns = new int[row.size()];
            for (int index = 0; index < columns.length && names.size() <= maxColumns; index++) {
                columns[index] = columnOf(keys == null ? JsonString.of(Header.unnamed(index)) : keys.get(index));
            }
            if (keys != null && keys.isShared()) {
                columnsOfShape.put(keys, columns);
            }
        }
        return columns;
    }

    private int columnOf(JsonString key) {
        Integer column = columnOfKey.get(key);
        if (column == null) {
            column = names.size();
            columnOfKey.put(key, column);
            names.add(key.toString());
        }
        return column;
    }
}
