package dev.decant.cli.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.decant.cli.google.FakeGoogle.Refusal;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Reads files into {@link FakeTables} by BigQuery's documented mapping of types. */
record FakeLoads(FakeTables tables, Path folder, Function<String, byte[]> objects) {
    void load(JsonNode load, byte[] media) throws IOException {
        String name = load.at("/destinationTable/datasetId").asText() + "."
                + load.at("/destinationTable/tableId").asText();
        if (!load.path("writeDisposition").asText().equals("WRITE_TRUNCATE")
                || load.has("sourceUris") == media.length > 0) {
            throw tables.server.violation("a load must truncate, and have either URIs or an upload");
        }
        ObjectNode table = tables.get(name).deepCopy();
        List<Path> files = load.has("sourceUris")
                ? fetch(load.get("sourceUris")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList())
                : List.of(store(media));
        String rows;
        if (load.get("sourceFormat").asText().equals("PARQUET")) {
            rows = Sql.readParquet(files);
            table.set("schema", schemaOf(rows, load.path("decimalTargetTypes").toString()));
            if (table.toString().contains("REPEATED")
                    && !load.at("/parquetOptions/enableListInference").asBoolean()) {
                throw tables.server.violation("lists would keep Parquet's wrappers");
            }
        } else {
            rows = "read_json(" + Sql.files(files) + ", format = 'newline_delimited')";
            table.set("schema", load.get("schema").deepCopy());
        }
        tables.drop(name);
        fill(name, tables.create(name, table), rows);
    }

    JsonNode createExternal(String name, ObjectNode table) throws IOException {
        tables.create(name, table.put("type", "EXTERNAL"));
        readExternal(name, table.get("externalDataConfiguration"));
        return table;
    }

    /** Copies what the files hold now, which will do, since nothing changes them. */
    void readExternal(String name, JsonNode files) throws IOException {
        ObjectNode table = tables.get(name).set("externalDataConfiguration", files);
        if (!table.get("type").asText().equals("EXTERNAL") || files.has("schema")) {
            throw tables.server.violation("only an external table has files, and Parquet files take no schema");
        }
        List<String> uris =
                files.get("sourceUris").valueStream().map(JsonNode::asText).toList();
        String rows = Sql.readParquet(fetch(uris), "union_by_name = true");
        JsonNode held = schemaOf(rows, files.path("decimalTargetTypes").toString());
        if (!held.equals(table.get("schema"))) {
            throw tables.server.violation("an external table's files hold " + held + ", not its own types");
        }
        tables.duck.execute("DELETE FROM " + FakeTables.sql(name));
        fill(name, table, rows);
    }

    private void fill(String name, JsonNode table, String rows) {
        StringJoiner values = new StringJoiner(", ");
        for (JsonNode field : table.at("/schema/fields")) {
            String column = Sql.name(field.get("name").asText());
            String type = field.get("type").asText();
            if (type.matches("DATE|TIMESTAMP")
                    && !field.has("mode")
                    && tables.duck.count("SELECT count(*) FROM " + rows + " WHERE NOT isfinite(" + column + ") OR year("
                                    + column + ") NOT BETWEEN 1 AND 9999")
                            > 0) {
                throw new Refusal(400, "invalid", "Invalid " + type + " value in " + column);
            }
            values.add(
                    type.equals("BIGNUMERIC")
                            ? "regexp_replace(" + column + "::VARCHAR, '(\\.\\d*[1-9])0+$|\\.0+$', '\\1')"
                            : column);
        }
        tables.duck.execute("INSERT INTO " + FakeTables.sql(name) + " SELECT " + values + " FROM " + rows);
        tables.settleArrays(name);
    }

    private JsonNode schemaOf(String rows, String decimalTargets) {
        ObjectNode schema = FakeGoogle.JSON.createObjectNode();
        ArrayNode fields = schema.putArray("fields");
        for (Column column : tables.duck.describe("FROM " + rows).columns()) {
            describe(column.type(), fields.addObject().put("name", column.name()), decimalTargets);
        }
        return schema;
    }

    private void describe(ColumnType type, ObjectNode field, String decimalTargets) {
        if (type.kind() == ColumnType.Kind.LIST && !field.has("mode")) {
            describe(type.member(0), field.put("mode", "REPEATED"), decimalTargets);
            return;
        }
        boolean isBig = type.scale() > 9 || type.precision() - type.scale() > 29;
        String name = switch (type.kind()) {
            case TIMESTAMP -> "TIMESTAMP";
            case DECIMAL -> isBig ? "BIGNUMERIC" : "NUMERIC";
            case LIST, MAP -> "JSON";
            default -> FakeRows.typeOf(type.sql());
        };
        if (name.equals("JSON") || (isBig && !decimalTargets.contains("BIGNUMERIC"))) {
            throw tables.server.violation("Parquet's " + type + " would not load as it is");
        }
        field.put("type", name);
        for (ColumnType.Member member : type.members()) {
            describe(member.type(), field.withArray("fields").addObject().put("name", member.name()), decimalTargets);
        }
    }

    private List<Path> fetch(List<String> uris) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String uri : uris) {
            byte[] bytes = objects.apply(uri);
            if (bytes == null) {
                throw new Refusal(404, "notFound", "Not found: URI " + uri);
            }
            files.add(store(bytes));
        }
        return files;
    }

    private Path store(byte[] bytes) throws IOException {
        return Files.write(Files.createTempFile(folder, "load", ""), bytes);
    }
}
