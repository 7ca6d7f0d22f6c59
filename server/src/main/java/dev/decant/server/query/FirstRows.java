package dev.decant.server.query;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.output.ResultColumn;
import dev.decant.output.ResultWriter;
import dev.decant.schema.ColumnType;
import dev.decant.schema.RowBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * The start of a result, as JSON in which every value is text or null, so that JavaScript rounds none. The page gets it
 * in one piece: running a query again for each page of rows could repeat some and miss others.
 */
final class FirstRows {
    private static final int MOST_ROWS = 10_000;
    private static final int MOST_BYTES = 16 << 20;
    private static final int LONGEST_CELL = 1_000_000;

    private final List<Value> rows = new ArrayList<>();
    private long bytes;
    private boolean hasMore;

    private FirstRows() {}

    static Value of(DuckDb duck, String query) {
        List<ResultColumn> columns = ResultColumn.allOf(duck, query);
        String cells = columns.stream().map(FirstRows::shortened).collect(joining(", "));
        String select = "SELECT " + cells + " FROM (FROM (\n" + query + "\n) LIMIT " + (MOST_ROWS + 1) + ")";
        FirstRows first = new FirstRows();
        RowBatch batch = new RowBatch();
        try (DuckChunks chunks = new DuckChunks(duck, select, Collections.nCopies(columns.size(), ColumnType.TEXT))) {
            while (!first.hasMore && chunks.read(batch)) {
                first.take(batch, columns.size());
            }
        }
        return new ObjectBuilder()
                .put(
                        "columns",
                        JsonArray.copyOf(
                                columns.stream().map(FirstRows::describe).toList()))
                .put("rows", JsonArray.copyOf(first.rows))
                .put("hasMore", Value.of(first.hasMore))
                .build();
    }

    /** The answer to {@code EXPLAIN}. */
    static Value ofPlan(DuckDb duck, String explain) {
        return new ObjectBuilder()
                .put("plan", JsonString.of(String.join("\n", duck.list(explain, plan -> plan.getString(2)))))
                .build();
    }

    private static String shortened(ResultColumn column) {
        return "if(length(%1$s) > %2$d, left(%1$s, %2$d) || '… (the rest is in the download)', %1$s)"
                .formatted(column.text(), LONGEST_CELL);
    }

    private static Value describe(ResultColumn column) {
        return new ObjectBuilder()
                .put("name", JsonString.of(column.name()))
                .put("type", JsonString.of(ColumnType.of(column.type()).toString()))
                .put("isNumber", Value.of(column.isExactNumber() || column.isFloat()))
                .build();
    }

    private void take(RowBatch batch, int columns) {
        for (int row = 0; row < batch.rows(); row++) {
            hasMore = rows.size() == MOST_ROWS || bytes > MOST_BYTES;
            if (hasMore) {
                return;
            }
            Value[] cells = new Value[columns];
            for (int column = 0; column < columns; column++) {
                String text = ResultWriter.text(Objects.requireNonNull(batch.vector(column)), row);
                cells[column] = text == null ? Value.NULL : JsonString.of(text);
                bytes += text == null ? "null,".length() : text.length() + "'',".length();
            }
            rows.add(JsonArray.of(cells));
        }
    }
}
