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
    private long[] elements = new long[0];

    void decode(ExtractColumn column, byte[] bytes, long[] spans, int rows, ColumnVector target) {
        target.reset(column.columnType(), rows);
        if (column.isRagged()) {
            lists.reset(ColumnType.list(column.type()), rows);
            decodeArrays(column, bytes, spans, lists);
            spellArrays(bytes, spans, target);
        } else if (column.isArray()) {
            decodeArrays(column, bytes, spans, target);
        } else {
            scalars.decode(column.wire(), bytes, spans, target);
        }
    }

    private void decodeArrays(ExtractColumn column, byte[] bytes, long[] spans, ColumnVector target) {
        int count = 0;
        for (int row = 0; row < target.rows(); row++) {
            if (spans[row] == ScalarDecoder.NULL) {
                target.setNull(row);
                continue;
            }
            int first = count;
            int start = ColumnVector.start(spans[row]);
            for (int at = ExtractWriter.firstElement(bytes, start);
                    at < start + ColumnVector.length(spans[row]);
                    count++) {
                int length = int32(bytes, at);
                at += Integer.BYTES;
                elements = count < elements.length ? elements : Arrays.copyOf(elements, 2 * count + 64);
                elements[count] = length < 0 ? ScalarDecoder.NULL : ColumnVector.span(at, length);
                at += Math.max(0, length);
            }
            target.values()[row] = ColumnVector.span(first, count - first);
        }
        scalars.decode(column.wire(), bytes, elements, target.resetChild(0, count));
    }

    /** The arrays of one column may differ in their number of dimensions, which only JSON allows. */
    private void spellArrays(byte[] bytes, long[] spans, ColumnVector target) {
        VectorValues cells = new VectorValues();
        for (int row = 0; row < target.rows(); row++) {
            if (lists.nulls()[row]) {
                target.setNull(row);
                continue;
            }
            int first = ColumnVector.start(lists.values()[row]);
            Value[] level = new Value[ColumnVector.length(lists.values()[row])];
            Arrays.setAll(level, index -> cells.inner(lists.child(0), first + index));
            int array = ColumnVector.start(spans[row]);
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
