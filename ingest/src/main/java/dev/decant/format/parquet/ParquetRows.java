package dev.decant.format.parquet;

import dev.decant.flow.Chunk;
import dev.decant.flow.Fault;
import dev.decant.flow.Records;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Rows of a Parquet file, as objects or as typed columns. */
public final class ParquetRows implements Chunk, Records {
    private final List<ParquetColumn> columns;
    private final List<String> names;
    private final Keys keys;
    private final RowBatch batch;
    private final Queue<RowBatch> recycled;
    private final ColumnVector[] vectors;
    private final VectorValues cells = new VectorValues();

    /** The parsed values of the JSON columns. */
    private final Value[] @Nullable [] parsed;

    private @Nullable Fault @Nullable [] faults;

    ParquetRows(List<ParquetColumn> columns, List<String> names, Keys keys, RowBatch batch, Queue<RowBatch> recycled) {
        this.columns = columns;
        this.names = names;
        this.keys = keys;
        this.batch = batch;
        this.recycled = recycled;
        this.vectors = new ColumnVector[batch.rows() == 0 ? 0 : columns.size()];
        this.parsed = new Value[vectors.length][];
    }

    @Override
    public Records parse() {
        for (int column = 0; column < vectors.length; column++) {
            ColumnVector vector = Objects.requireNonNull(batch.vector(column));
            if (columns.get(column).isFloat()) {
                Floats.shorten(vector);
            } else if (columns.get(column).isNanoseconds()) {
                vector = Times.fromNanoseconds(vector);
            }
            vectors[column] = vector;
            if (vector.type().equals(ColumnType.JSON)) {
                parsed[column] = parseJson(column);
            }
        }
        return this;
    }

    @Override
    public void release() {
        recycled.add(batch);
    }

    /** A column's values. Times that are finer than microseconds come as text, so its type may vary by chunk. */
    public ColumnVector vector(int column) {
        return vectors[column];
    }

    /** One value, which is exact: a date or a time is ISO text, and a number that is not finite is its name. */
    public Value cell(int record, int column) {
        Value[] json = parsed[column];
        return json != null ? json[record] : cells.of(vectors[column], record);
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public int size() {
        return batch.rows();
    }

    @Override
    public @Nullable Fault fault(int record) {
        return faults == null ? null : faults[record];
    }

    @Override
    public Value value(int record) {
        Value[] values = new Value[vectors.length];
        for (int column = 0; column < values.length; column++) {
            values[column] = cell(record, column);
        }
        return JsonObject.of(keys, values);
    }

    @Override
    public String raw(int record) {
        return value(record).toJson();
    }

    @Override
    public long linesBefore(int record) {
        return record;
    }

    @Override
    public long lineCount() {
        return size();
    }

    private Value[] parseJson(int column) {
        Value[] values = new Value[size()];
        boolean hasFloats = columns.get(column).hasNestedFloats();
        for (int row = 0; row < values.length; row++) {
            try {
                Value value = VectorValues.parse(vectors[column], row, columns.get(column));
                values[row] = hasFloats ? VectorValues.nameNonFinite(value) : value;
            } catch (JsonSyntaxException e) {
                values[row] = cells.of(vectors[column], row);
                faults = faults != null ? faults : new Fault[size()];
                faults[row] = Fault.badRow(
                        "column " + names.get(column) + " is marked as JSON, and is not: " + e.getMessage(),
                        "export the column as text");
            }
        }
        return values;
    }
}
