package dev.decant.cli.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.decant.cli.google.FakeGoogle.Refusal;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.Place;
import dev.decant.googlesql.GoogleSql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The tables of {@link FakeBigQuery} by {@code dataset.table}: their resources, their rules, and their rows in DuckDB. */
final class FakeTables implements AutoCloseable {
    private static final Map<String, String> OLDER_NAMES =
            Map.of("INT64", "INTEGER", "FLOAT64", "FLOAT", "BOOL", "BOOLEAN", "STRUCT", "RECORD");
    private static final String FORBIDDEN = "(?i)(_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER"
            + "|_CHANGE_TYPE|_CHANGE_TIMESTAMP|_CHANGE_SEQUENCE_NUMBER).*";

    final DuckDb duck = DuckDb.open();
    final FakeGoogle server;
    final FakeLifetimes lifetimes = new FakeLifetimes(this);

    /** For each table with a row access policy, the condition on the rows that the caller may see. */
    final Map<String, String> rowFilters = new HashMap<>();

    private final Map<String, ObjectNode> resources = new TreeMap<>();
    private long clock;

    FakeTables(FakeGoogle server) {
        this.server = server;
    }

    static String sql(String table) {
        String[] parts = table.split("\\.");
        return Sql.name(parts[0]) + "." + Sql.name(parts[1]);
    }

    Set<String> names() {
        return new TreeSet<>(resources.keySet());
    }

    ObjectNode get(String name) {
        if (!resources.containsKey(name)) {
            throw new Refusal(404, "notFound", "Not found: Table p:" + name);
        }
        return resources.get(name);
    }

    JsonNode describe(String name) {
        ObjectNode table = get(name).deepCopy();
        boolean isStored = table.get("type").asText().equals("TABLE") && table.has("schema");
        return table.put("numRows", Long.toString(isStored ? duck.count("SELECT count(*) FROM " + sql(name)) : 0));
    }

    FakeRows rowsOf(String name) {
        get(name);
        return FakeRows.of(duck, "FROM " + sql(name) + " ORDER BY hash(rowid)");
    }

    /** The start of a row's partition, in DuckDB's SQL. */
    String partitionOf(String name) {
        JsonNode time = get(name).get("timePartitioning");
        return "date_trunc('%s', CAST(%s AS TIMESTAMP))"
                .formatted(time.get("type").asText(), Sql.name(time.get("field").asText()));
    }

    /** Runs a statement on a table, within the limit on the partitions that it may change. */
    void change(String name, String duckSql) {
        if (!get(name).has("timePartitioning")) {
            duck.execute(duckSql);
            return;
        }
        String checksums = "SELECT concat(" + partitionOf(name) + ", '|', sum(hash(t))) FROM " + sql(name)
                + " AS t GROUP BY " + partitionOf(name);
        Set<String> before = new HashSet<>(duck.list(checksums, row -> row.getString(1)));
        duck.execute(duckSql);
        List<String> after = duck.list(checksums, row -> row.getString(1));
        after.forEach(partition -> {
            if (!before.remove(partition)) {
                before.add(partition);
            }
        });
        long changed = before.stream()
                .map(partition -> partition.split("\\|")[0])
                .distinct()
                .count();
        if (changed > 4000) {
            throw new Refusal(400, "invalidQuery", "Too many partitions produced by query, allowed 4000");
        }
    }

    ObjectNode create(String name, ObjectNode table) {
        if (resources.containsKey(name)) {
            throw new Refusal(409, "duplicate", "Already Exists: Table p:" + name);
        }
        String[] parts = name.split("\\.");
        table.put("id", "p:" + name)
                .put("type", table.path("type").asText("TABLE"))
                .put("creationTime", Long.toString(++clock))
                .putObject("tableReference")
                .put("projectId", "p")
                .put("datasetId", parts[0])
                .put("tableId", parts[1]);
        lifetimes.inherit(parts[0], table);
        duck.execute("CREATE SCHEMA IF NOT EXISTS " + Sql.name(parts[0]));
        if (table.has("schema")) {
            check(table);
            StringJoiner columns = new StringJoiner(", ", " (", ")");
            table.at("/schema/fields").forEach(field -> columns.add(definition(field)));
            duck.execute("CREATE TABLE " + sql(name) + columns);
        }
        resources.put(name, table);
        return touch(name);
    }

    /** BigQuery refuses a null in an array, and stores a null array as an empty one. */
    void settleArrays(String name) {
        for (Column column : duck.describe("FROM " + sql(name)).columns()) {
            if (column.type().kind() == ColumnType.Kind.LIST) {
                String own = Sql.name(column.name());
                if (duck.count("SELECT count(*) FROM " + sql(name) + " WHERE list_count(" + own + ") < len(" + own
                                + ")")
                        > 0) {
                    throw new Refusal(400, "invalidQuery", "Array cannot have a null element");
                }
                duck.execute("UPDATE " + sql(name) + " SET " + own + " = [] WHERE " + own + " IS NULL");
            }
        }
    }

    ObjectNode touch(String name) {
        return get(name).put("etag", "e" + ++clock).put("lastModifiedTime", Long.toString(clock));
    }

    void drop(String name) {
        get(name);
        resources.remove(name);
        rowFilters.remove(name);
        duck.execute("DROP TABLE IF EXISTS " + sql(name));
    }

    /** A schema may only gain columns that can be null, at its end. */
    JsonNode patch(String name, JsonNode change, String ifMatch) {
        ObjectNode table = get(name);
        if (ifMatch != null && !ifMatch.equals(table.get("etag").asText())) {
            throw new Refusal(412, "conditionNotMet", "Precondition check failed.");
        }
        if (change.has("schema")) {
            ObjectNode changed =
                    table.deepCopy().set("schema", change.get("schema").deepCopy());
            check(changed);
            JsonNode before = table.at("/schema/fields");
            JsonNode after = changed.at("/schema/fields");
            for (int index = 0; index < Math.max(before.size(), after.size()); index++) {
                if (index >= before.size()
                        && !after.get(index).path("mode").asText().equals("REQUIRED")) {
                    duck.execute("ALTER TABLE " + sql(name) + " ADD COLUMN " + definition(after.get(index)));
                } else if (!before.path(index).equals(after.path(index))) {
                    throw server.violation("a patch cannot change the column " + before.path(index));
                }
            }
            table.set("schema", changed.get("schema"));
        }
        if (change.path("expirationTime").isNull()) {
            table.remove("expirationTime");
        } else if (change.has("expirationTime")) {
            table.set("expirationTime", change.get("expirationTime"));
        }
        if (change.has("timePartitioning")) {
            table.withObject("/timePartitioning").set("expirationMs", change.at("/timePartitioning/expirationMs"));
        }
        return touch(name);
    }

    /** A BIGNUMERIC is kept as its digits, since DuckDB's decimals are too short. */
    static String duckType(JsonNode field) {
        String type = switch (OLDER_NAMES.getOrDefault(
                field.get("type").asText(), field.get("type").asText())) {
            case "INTEGER" -> "BIGINT";
            case "FLOAT" -> "DOUBLE";
            case "STRING", "BIGNUMERIC" -> "VARCHAR";
            case "NUMERIC" -> "DECIMAL(38,9)";
            case "DATETIME" -> "TIMESTAMP";
            case "TIMESTAMP" -> "TIMESTAMP WITH TIME ZONE";
            case "BYTES" -> "BLOB";
            case "RECORD" ->
                field.get("fields")
                        .valueStream()
                        .map(inner -> Sql.name(inner.get("name").asText()) + " " + duckType(inner))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            default -> field.get("type").asText();
        };
        return field.path("mode").asText().equals("REPEATED") ? type + "[]" : type;
    }

    private static String definition(JsonNode field) {
        String fallback = field.has("defaultValueExpression")
                ? GoogleSql.translate(
                                "SELECT " + field.get("defaultValueExpression").asText(), Place.NOWHERE)
                        .replaceFirst("(?s)SELECT (.*) AS \"f0_\"", " DEFAULT ($1)")
                : "";
        return Sql.name(field.get("name").asText()) + " " + duckType(field) + fallback
                + (field.path("mode").asText().equals("REQUIRED") ? " NOT NULL" : "");
    }

    private void check(ObjectNode table) {
        boolean external = table.get("type").asText().equals("EXTERNAL");
        Map<String, String> types = new TreeMap<>();
        Set<String> seen = new HashSet<>();
        for (JsonNode field : table.at("/schema/fields")) {
            String name = field.get("name").asText();
            String type = field.get("type").asText();
            ((ObjectNode) field).put("type", OLDER_NAMES.getOrDefault(type, type));
            types.put(name, field.get("type").asText());
            if (!name.matches(external ? "[A-Za-z_]\\w{0,299}" : "[\\p{L}\\p{N}\\p{M}\\p{Pc}\\p{Pd} &%=+:'<>#|]{1,300}")
                    || name.matches(FORBIDDEN)
                    || !seen.add(name.toLowerCase(Locale.ROOT))) {
                throw server.violation("a column cannot be named " + name);
            }
        }
        JsonNode time = table.path("timePartitioning");
        String partition =
                types.get(time.path("field").asText()) + " " + time.path("type").asText();
        if (!time.isMissingNode()
                && !partition.matches("DATE (DAY|MONTH|YEAR)|(DATETIME|TIMESTAMP) (HOUR|DAY|MONTH|YEAR)")) {
            throw server.violation("a table cannot be partitioned by " + partition);
        }
        JsonNode cluster = table.at("/clustering/fields");
        if (types.isEmpty()
                || cluster.size() > 4
                || cluster.valueStream()
                        .anyMatch(name ->
                                String.valueOf(types.get(name.asText())).matches("null|FLOAT|JSON|BYTES|TIME"))) {
            throw server.violation("a table with columns " + types + " cannot be clustered by " + cluster);
        }
    }

    @Override
    public void close() {
        duck.close();
    }
}
