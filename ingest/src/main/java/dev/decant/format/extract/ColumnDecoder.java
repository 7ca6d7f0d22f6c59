package dev.decant.format.extract;

import static dev.decant.source.extract.BigEndian.int32;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.format.parquet.VectorValues;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractWriter;
import java.util.Arrays;

/** Fills a column's vector from its values in an extract. */
final class ColumnDecoder {
    private static final int FIRST_SIZE = 12;

    private final ScalarDecoder scalars = new ScalarDecoder();
    private final ColumnVector lists = new ColumnVector();
    private int[] elements = new int[0];

    /** Takes the position of each row's value, and moves it past that. */
    void decode(ExtractColumn column, byte[] bytes, int[] positions, int rows, ColumnVector target) {
        target.reset(column.columnType(), rows);
        if (column.isRagged()) {
            int[] arrays = Arrays.copyOf(positions, rows);
            lists.reset(ColumnType.list(column.type()), rows);
            decodeArrays(column, bytes, positions, lists);
            spellArrays(bytes, arrays, target);
        } else if (column.isArray()) {
            decodeArrays(column, bytes, positions, target);
        } else {
            scalars.decode(column, bytes, positions, target);
        }
    }

    private void decodeArrays(ExtractColumn column, byte[] bytes, int[] positions, ColumnVector target) {
        int count = 0;
        for (int row = 0; row < target.rows(); row++) {
            int start = positions[row] + Integer.BYTES;
            if (ScalarDecoder.advance(bytes, positions, row, target) < 0) {
                continue;
            }
            int first = count;
            for (int at = ExtractWriter.firstElement(bytes, start); at < positions[row]; count++) {
                elements = count < elements.length ? elements : Arrays.copyOf(elements, 2 * count + 64);
                elements[count] = at;
                at += Integer.BYTES + Math.max(0, int32(bytes, at));
            }
            target.values()[row] = ColumnVector.span(first, count - first);
        }
        scalars.decode(column, bytes, elements, target.resetChild(0, count));
    }

    /** The arrays of one column may differ in their number of dimensions, which only JSON allows. */
    private void spellArrays(byte[] bytes, int[] positions, ColumnVector target) {
        VectorValues cells = new VectorValues();
        for (int row = 0; row < target.rows(); row++) {
            if (lists.nulls()[row]) {
                target.setNull(row);
                continue;
            }
            int first = ColumnVector.start(lists.values()[row]);
            Value[] level = new Value[ColumnVector.length(lists.values()[row])];
            Arrays.setAll(level, index -> cells.inner(lists.child(0), first + index));
            int array = positions[row] + Integer.BYTES;
            for (int dimension = int32(bytes, array) - 1; dimension > 0; dimension--) {
                level = grouped(level, int32(bytes, array + FIRST_SIZE + 2 * Integer.BYTES * dimension));
            }
            byte[] json = JsonArray.of(level).toJson().getBytes(UTF_8);
            target.values()[row] = target.store(json, 0, json.length);
        }
    }

    private static Value[] grouped(Value[] values, int size) {
        Value[] groups = new Value[values.length / size];
        Arrays.setAll(groups, group -> JsonArray.of(Arrays.copyOfRange(values, group * size, (group + 1) * size)));
        return groups;
    }
}
