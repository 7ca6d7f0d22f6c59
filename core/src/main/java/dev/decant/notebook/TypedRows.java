package dev.decant.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.decant.duck.DuckDb;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.output.Output;
import dev.decant.output.ResultColumn;
import java.io.IOException;
import java.util.List;

/**
 * A result as the IPython extension reads it, without pyarrow: a line of names and types, and then a JSON object for
 * each row, which holds each value as text under its column's index.
 */
public final class TypedRows {
    private TypedRows() {}

    /** Writes the first line, and returns the query whose JSON lines are the rest. */
    public static String begin(DuckDb duck, String rows, Output output) throws IOException {
        List<ResultColumn> columns = ResultColumn.allOf(duck, rows);
        JsonArray header = JsonArray.copyOf(columns.stream()
                .map(column -> JsonArray.of(JsonString.of(column.name()), JsonString.of(column.type())))
                .toList());
        output.stream().write((header.toJson() + "\n").getBytes(UTF_8));
        return columns.stream()
                .map(column -> column.text() + " AS \"" + (column.position() - 1) + "\"")
                .collect(joining(", ", "SELECT ", " FROM (" + rows + "\n)"));
    }
}
