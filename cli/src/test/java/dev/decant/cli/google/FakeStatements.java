package dev.decant.cli.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.decant.cli.google.FakeGoogle.Refusal;
import dev.decant.destination.TableName;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.EngineOptions;
import dev.decant.query.Query;
import dev.decant.query.QueryContext;
import dev.decant.report.Reporter;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the statements of query jobs on {@link FakeTables}. The queries inside them go through {@code --dialect bigquery}. */
final class FakeStatements {
    private static final String TABLE = "`p\\.([^`]+)`";
    private static final String LABEL = "labels = \\[\\('(\\w+)', '(\\w+)'\\)]";
    private static final long BYTES_PER_VALUE = 8;

    /** Numbers that fit a double, and that BigQuery is known to print with further digits all the same. */
    private static final Set<String> MISPRINTED = Set.of("67.174118", "51.4166919", "1686725407.683936");

    int longestQuery = 1 << 20;

    private final FakeTables tables;
    private final FakeLoads loads;
    private final Map<String, String> parameters = new HashMap<>();
    private final List<String> read = new ArrayList<>();
    private String defaultDataset = "";
    private boolean inTransaction;
    private Matcher form;

    FakeStatements(FakeTables tables, FakeLoads loads) {
        this.tables = tables;
        this.loads = loads;
    }

    /** Gives the rows of a lone query, else null. A script that fails is rolled back. */
    FakeRows run(JsonNode query, boolean dryRun, ObjectNode statistics) throws IOException {
        String sql = query.get("query").asText().strip().replaceFirst(";$", "");
        if (sql.length() > longestQuery) {
            throw new Refusal(400, "invalidQuery", "The query is too large.");
        }
        parameters.clear();
        read.clear();
        query.path("queryParameters")
                .forEach(given -> parameters.put(
                        given.get("name").asText(),
                        given.at("/parameterValue/value").asText()));
        defaultDataset = query.at("/defaultDataset/datasetId").asText();
        String[] script = sql.split(";\n");
        String verb = script.length > 1 ? "SCRIPT" : sql.split("\\s", 2)[0];
        boolean isQuery = !verb.matches("SCRIPT|INSERT|UPDATE|DELETE|CREATE|DROP");
        statistics.put("statementType", isQuery ? "SELECT" : verb);
        try {
            if (isQuery) {
                String rows = select(sql);
                bill(query, statistics);
                return dryRun ? null : FakeRows.of(tables.duck, rows);
            }
            for (String statement : dryRun ? new String[0] : script) {
                if (!(transaction(statement) || manipulation(statement) || definition(statement))) {
                    throw tables.server.violation("the fake cannot run " + statement);
                }
            }
            return null;
        } catch (DecantException failure) {
            throw new Refusal(400, "invalidQuery", failure.reason());
        } finally {
            if (inTransaction) {
                inTransaction = false;
                tables.duck.execute("ROLLBACK");
            }
        }
    }

    /** Whether the last job read a table that has a row access policy. */
    boolean hasReadProtectedRows() {
        return read.stream().anyMatch(tables.rowFilters::containsKey);
    }

    private void bill(JsonNode query, ObjectNode statistics) {
        long bytes = 0;
        for (String name : read) {
            JsonNode table = tables.describe(name);
            bytes += table.get("numRows").asLong() * table.at("/schema/fields").size() * BYTES_PER_VALUE;
            statistics.withArray("/referencedTables").add(table.get("tableReference"));
        }
        statistics.put("totalBytesProcessed", Long.toString(bytes));
        if (bytes > query.path("maximumBytesBilled").asLong(Long.MAX_VALUE)) {
            throw new Refusal(400, "bytesBilledLimitExceeded", "Query exceeded limit for bytes billed.");
        }
    }

    private boolean transaction(String statement) {
        if (is(statement, "(BEGIN|COMMIT) TRANSACTION")) {
            tables.duck.execute(form.group(1));
            inTransaction = form.group(1).equals("BEGIN");
            return true;
        }
        return statement.startsWith("SELECT") && FakeRows.of(tables.duck, select(statement)) != null;
    }

    /** BigQuery keeps a number as a double, and refuses one that it would then print otherwise. */
    private void refuseInexactJson(String statement) {
        Matcher source = Pattern.compile(TABLE + " AS loaded").matcher(statement);
        Matcher call = Pattern.compile("PARSE_JSON\\(loaded\\.`(\\w+)`\\)").matcher(statement);
        if (!source.find()) {
            return;
        }
        while (call.find()) {
            String numbers = "SELECT unnest(regexp_extract_all(" + Sql.name(call.group(1))
                    + ", '[:,\\[] *(\\d+\\.\\d+)', 1)) FROM " + FakeTables.sql(source.group(1));
            for (String number : tables.duck.list(numbers, row -> row.getString(1))) {
                if (MISPRINTED.contains(number)
                        || new BigDecimal(number).compareTo(BigDecimal.valueOf(Double.parseDouble(number))) != 0) {
                    throw new Refusal(
                            400,
                            "invalidQuery",
                            "Invalid input: Input number: " + number
                                    + " cannot round-trip through string representation; error in PARSE_JSON expression");
                }
            }
        }
    }

    private boolean manipulation(String statement) {
        refuseInexactJson(statement);
        String duckSql;
        if (is(statement, "DELETE FROM (" + TABLE + "(?: AS \\w+)?) (WHERE .*)")) {
            duckSql = "DELETE FROM %s WHERE rowid IN (%s)"
                    .formatted(target(2), select("SELECT rowid FROM " + form.group(1) + " " + form.group(3)));
        } else if (is(statement, "UPDATE (" + TABLE + " AS \\w+) SET `(\\w+)` = (.*? END) (WHERE .*)")) {
            String changes = select(
                    "SELECT rowid AS id, " + form.group(4) + " AS value FROM " + form.group(1) + " " + form.group(5));
            duckSql = "UPDATE %s AS t SET %s = changes.value FROM (%s) AS changes WHERE t.rowid = changes.id"
                    .formatted(target(2), Sql.name(form.group(3)), changes);
        } else if (is(statement, "UPDATE (" + TABLE + " AS (\\w+)) SET `(.*?) FROM (`.*?` AS \\w+) WHERE (.*)")) {
            duckSql = joinedUpdate();
        } else if (is(statement, "INSERT INTO (" + TABLE + ") (?:\\(`(.*?)`\\) )?(SELECT .*)")) {
            duckSql = insertion(form.group(2), form.group(3), select(form.group(4)));
        } else {
            return false;
        }
        if (!tables.rowFilters.getOrDefault(form.group(2), "TRUE").equals("TRUE")) {
            throw new Refusal(403, "accessDenied", "User does not have full access due to row access policies");
        }
        tables.change(form.group(2), duckSql);
        tables.settleArrays(form.group(2));
        tables.touch(form.group(2));
        tables.lifetimes.expire(form.group(2), Instant.now());
        return true;
    }

    /** Unlike DuckDB, BigQuery refuses to update a row from two others. */
    private String joinedUpdate() {
        List<String> values = new ArrayList<>();
        List<String> assignments = new ArrayList<>();
        for (String assignment : form.group(4).split(", `")) {
            String[] sides = assignment.split("` = ", 2);
            assignments.add(Sql.name(sides[0]) + " = changes.v" + values.size());
            values.add(sides[1] + " AS v" + values.size());
        }
        String changes = select("SELECT %s.rowid AS id, %s FROM %s JOIN %s ON %s"
                .formatted(form.group(3), String.join(", ", values), form.group(1), form.group(5), form.group(6)));
        if (tables.duck.count("SELECT count(*) - count(DISTINCT id) FROM (" + changes + ")") > 0) {
            throw new Refusal(400, "invalidQuery", "UPDATE must match at most one source row for each target row");
        }
        return "UPDATE %s AS t SET %s FROM (%s) AS changes WHERE t.rowid = changes.id"
                .formatted(target(2), String.join(", ", assignments), changes);
    }

    /** Unlike DuckDB, BigQuery converts nothing on the way in. */
    private String insertion(String table, String listed, String rows) {
        List<JsonNode> all =
                tables.get(table).at("/schema/fields").valueStream().toList();
        List<String> allNames =
                all.stream().map(field -> field.get("name").asText()).toList();
        List<String> names = listed == null ? allNames : List.of(listed.split("`, `"));
        List<ColumnType> wanted = names.stream()
                .map(name -> ColumnType.of(FakeTables.duckType(all.get(allNames.indexOf(name)))))
                .toList();
        List<ColumnType> given =
                tables.duck.describe(rows).columns().stream().map(Column::type).toList();
        if (!given.equals(wanted)) {
            throw tables.server.violation("an INSERT gives " + given + " for " + wanted);
        }
        return "INSERT INTO " + target(2) + " (" + Sql.names(names) + ") " + rows;
    }

    private String target(int group) {
        if (!tables.get(form.group(group)).get("type").asText().equals("TABLE")) {
            throw tables.server.violation("DML cannot change an external table");
        }
        return FakeTables.sql(form.group(group));
    }

    private boolean definition(String statement) throws IOException {
        if (inTransaction) {
            throw tables.server.violation("a transaction cannot hold " + statement);
        }
        if (is(statement, "DROP (?:EXTERNAL )?TABLE IF EXISTS " + TABLE)) {
            dropIfPresent(form.group(1));
        } else if (is(statement, "CREATE TABLE IF NOT EXISTS " + TABLE + " AS (SELECT .*)")) {
            if (!tables.names().contains(form.group(1))) {
                String rows = select(form.group(2));
                tables.create(
                        form.group(1),
                        FakeGoogle.JSON
                                .createObjectNode()
                                .set("schema", FakeRows.of(tables.duck, rows).schema()));
                tables.duck.execute("INSERT INTO " + target(1) + " " + rows);
            }
        } else if (is(
                statement, "CREATE OR REPLACE TABLE " + TABLE + " COPY " + TABLE + " OPTIONS \\(" + LABEL + "\\)")) {
            ObjectNode copy = tables.get(form.group(2)).deepCopy();
            copy.putObject("labels").put(form.group(3), form.group(4));
            replace(form.group(1), copy);
            tables.create(form.group(1), copy);
            tables.duck.execute("INSERT INTO " + target(1) + " FROM " + target(2));
            tables.lifetimes.expire(form.group(1), Instant.now());
        } else {
            return false;
        }
        return true;
    }

    private void replace(String name, JsonNode successor) {
        for (String part : List.of("type", "timePartitioning", "clustering")) {
            if (tables.names().contains(name) && !tables.get(name).path(part).equals(successor.path(part))) {
                throw tables.server.violation("a table cannot be replaced by one with another " + part);
            }
        }
        dropIfPresent(name);
    }

    private void dropIfPresent(String name) {
        if (tables.names().contains(name)) {
            tables.drop(name);
        }
    }

    private String select(String written) {
        String googleSql = written;
        for (Map.Entry<String, String> policy : tables.rowFilters.entrySet()) {
            String table = "`p." + policy.getKey() + "`";
            if (!policy.getValue().equals("TRUE")) {
                googleSql = googleSql.replace(table, "(SELECT * FROM " + table + " WHERE " + policy.getValue() + ")");
            }
        }
        EngineOptions options = new EngineOptions();
        options.dialect = EngineOptions.Dialect.BIGQUERY;
        Query query = Query.parse(googleSql.replace(" AS BIGNUMERIC)", " AS STRING)"), Place.NOWHERE, options);
        for (TableName table : query.select().tables()) {
            String name = table.dataset() == null ? defaultDataset + "." + table : table.toString();
            tables.get(name);
            read.add(name);
        }
        tables.duck.execute(
                "USE memory." + Sql.name(defaultDataset.isEmpty() || read.isEmpty() ? "main" : defaultDataset));
        try {
            return query.prepare(new QueryContext(
                    tables.duck, List.of(), parameters, Map.of(), Path.of(""), Path.of(""), Reporter.SILENT));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean is(String statement, String regex) {
        form = Pattern.compile(regex, Pattern.DOTALL).matcher(statement);
        return form.matches();
    }
}
