package dev.decant.cli.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.output.ResultColumn;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;

/**
 * A result as the IPython extension reads it, with numpy alone. A line of JSON gives each column's name, type and
 * carrier. Batches follow, in which each column is its {@link ColumnVector}: the counts of rows and of bytes of text, a
 * little-endian long and then a null flag for each row, and the text.
 */
public final class TypedRows {
    private static final int BUFFER_BYTES = 1 << 16;

    private TypedRows() {}

    /** Takes a query that can stand in brackets, and returns its number of rows. */
    public static long write(DuckDb duck, String query, OutputStream target) throws IOException {
        List<ResultColumn> columns = ResultColumn.allOf(duck, query);
        OutputStream out = new BufferedOutputStream(target, BUFFER_BYTES);
        JsonArray header = JsonArray.copyOf(columns.stream()
                .map(column -> JsonArray.of(
                        JsonString.of(column.name()),
                        JsonString.of(column.type()),
                        JsonString.of(carrier(column).name())))
                .toList());
        out.write((header.toJson() + "\n").getBytes(UTF_8));
        String select = columns.stream()
                .map(column -> carrier(column).isBytes()
                        ? column.text()
                        : "#" + column.position() + "::" + carrier(column).sql())
                .collect(joining(", ", "SELECT ", " FROM (\n" + query + "\n)"));
        long rows = 0;
        try (DuckChunks chunks = new DuckChunks(
                duck, select, columns.stream().map(TypedRows::carrier).toList())) {
            RowBatch batch = new RowBatch();
            while (chunks.read(batch)) {
                for (int slot = 0; slot < columns.size(); slot++) {
                    write(Objects.requireNonNull(batch.vector(slot)), out);
                }
                rows += batch.rows();
            }
        }
        out.flush();
        return rows;
    }

    /** The types that pandas keeps in arrays of their own travel as they are, and all others as text. */
    private static ColumnType carrier(ResultColumn column) {
        return switch (column.type()) {
            case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT", "UINTEGER" -> ColumnType.BIGINT;
            case "BOOLEAN", "BIGINT", "DOUBLE", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" -> ColumnType.of(column.type());
            default -> ColumnType.TEXT;
        };
    }

    private static void write(ColumnVector vector, OutputStream out) throws IOException {
        int rows = vector.rows();
        ByteBuffer block =
                ByteBuffer.allocate(2 * Integer.BYTES + rows * (Long.BYTES + 1)).order(ByteOrder.LITTLE_ENDIAN);
        block.putInt(rows).putInt(vector.dataSize()).asLongBuffer().put(vector.values(), 0, rows);
        for (int row = 0; vector.nullCount() > 0 && row < rows; row++) {
            block.put(block.capacity() - rows + row, (byte) (vector.nulls()[row] ? 1 : 0));
        }
        out.write(block.array());
        out.write(vector.data(), 0, vector.dataSize());
    }
}
