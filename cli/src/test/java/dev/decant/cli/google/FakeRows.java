package dev.decant.cli.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A query's result in the form that BigQuery sends, where every value is a string. */
record FakeRows(JsonNode schema, List<JsonNode> rows) {
    static FakeRows of(DuckDb duck, String query) {
        ObjectNode schema = FakeGoogle.JSON.createObjectNode();
        String row = struct(duck, query, "result", schema.putArray("fields"));
        List<String> rows =
                duck.list("SELECT to_json(" + row + ") FROM (" + query + ") AS result", at -> at.getString(1));
        return new FakeRows(schema, rows.stream().map(FakeRows::parse).toList());
    }

    /** BigQuery's name for one of DuckDB's types. */
    static String typeOf(String duckType) {
        String type = duckType.toUpperCase(Locale.ROOT).replaceFirst("\\(.*", "");
        return switch (type) {
            case "BIGINT", "HUGEINT", "INTEGER", "\"NULL\"" -> "INTEGER";
            case "DOUBLE" -> "FLOAT";
            case "DECIMAL" -> "NUMERIC";
            case "TEXT" -> "STRING";
            case "TIMESTAMP" -> "DATETIME";
            case "TIMESTAMPTZ" -> "TIMESTAMP";
            case "BLOB" -> "BYTES";
            case "STRUCT" -> "RECORD";
            case "BOOLEAN", "DATE", "TIME", "JSON" -> type;
            default -> throw new IllegalArgumentException("BigQuery has no type like " + duckType);
        };
    }

    private static String struct(DuckDb duck, String query, String owner, ArrayNode fields) {
        StringJoiner cells = new StringJoiner(", ", "{f: [", "]}");
        for (Column column : duck.describe(query).columns()) {
            ObjectNode field = fields.addObject().put("name", column.name());
            String value = owner + "." + Sql.name(column.name());
            String type = column.type().sql();
            String encoded;
            if (type.endsWith("[]")) {
                String element = "element" + owner.length();
                String each = value(duck, element, type.substring(0, type.length() - 2), field.put("mode", "REPEATED"));
                encoded = "coalesce(list_transform(" + value + ", lambda " + element + ": {v: " + each + "}), [])";
            } else {
                encoded = value(duck, value, type, field);
            }
            cells.add("to_json({v: " + encoded + "})");
        }
        return cells.toString();
    }

    private static String value(DuckDb duck, String value, String type, ObjectNode field) {
        String name = typeOf(ColumnType.of(type).sql());
        field.put("type", name);
        String text = "CAST(" + value + " AS VARCHAR)";
        return switch (name) {
            case "RECORD" ->
                "CASE WHEN " + value + " IS NOT NULL THEN "
                        + struct(duck, "SELECT unnest(CAST(NULL AS " + type + "))", value, field.putArray("fields"))
                        + " END";
            case "TIMESTAMP" -> "CAST(epoch_us(" + value + ") AS VARCHAR)";
            case "DATETIME" -> "replace(" + text + ", ' ', 'T')";
            case "BYTES" -> "to_base64(" + value + ")";
            case "FLOAT" ->
                "upper(" + text + ").replace('INF', 'Infinity').replace('-NAN', 'NAN').replace('NAN', 'NaN')";
            default -> text;
        };
    }

    private static JsonNode parse(String json) {
        try {
            return FakeGoogle.JSON.readTree(json);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
