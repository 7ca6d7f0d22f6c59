package dev.decant.query;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs a query that may read the warehouse and nothing else. DuckDB itself keeps it from other files and from the
 * network. What that would not stop is refused beforehand: files that Decant would read for it, variables, and the
 * functions that show or change settings.
 */
public final class Sandbox {
    private static final String REMEDY = "load the data as a table first, or run the query with decant sql";

    /** Any other function that gives a table is refused, so those of a newer DuckDB are too. */
    private static final Set<String> TABLE_FUNCTIONS = Set.of(
            "range",
            "generate_series",
            "unnest",
            "repeat",
            "repeat_row",
            "json_each",
            "json_tree",
            "summary",
            "duckdb_tables",
            "duckdb_columns",
            "duckdb_schemas",
            "duckdb_functions",
            "duckdb_keywords",
            "duckdb_types",
            "pragma_table_info",
            "pg_timezone_names");

    /** These show settings, or run SQL that is given as text. */
    private static final Set<String> REFUSED_NAMES =
            Set.of("current_setting", "pg_settings", "getenv", "getvariable", "json_serialize_plan");

    private static final String TABLE_ONLY_FUNCTIONS = "SELECT function_name FROM duckdb_functions()"
            + " GROUP BY function_name HAVING bool_and(function_type IN ('table', 'table_macro'))";

    private final Warehouse warehouse;
    private final Set<String> refusedFunctions;

    /** It starts DuckDB, and then serves any number of queries. */
    public Sandbox(Warehouse warehouse) {
        this.warehouse = warehouse;
        try (DuckDb duck = DuckDb.open()) {
            refusedFunctions = new HashSet<>(duck.list(TABLE_ONLY_FUNCTIONS, row -> row.getString(1)));
        }
        refusedFunctions.removeAll(TABLE_FUNCTIONS);
    }

    /**
     * Reads the rows of a query, against one commit.
     *
     * @param writable the one folder in which the reader may have DuckDB write
     * @param spillBytes the most that DuckDB may put on disk for lack of memory
     */
    public <T> T read(Query query, Path writable, long spillBytes, QueryRunner.Reader<T> reader) throws IOException {
        Select select = query.select();
        try (Snapshot snapshot = warehouse.snapshot(select::mayRead);
                DuckDb duck = DuckDb.openForQueries()) {
            List<StoredTable> tables = snapshot.tables();
            refuseOutsiders(select, tables.stream().map(StoredTable::name).toList());
            duck.execute("SET max_temp_directory_size = " + Sql.literal(spillBytes + "B"));
            confine(duck, tables, writable);
            return reader.read(
                    duck,
                    query.prepare(
                            new QueryContext(duck, tables, Map.of(), Map.of(), writable, writable, Reporter.SILENT)));
        }
    }

    private static void confine(DuckDb duck, List<StoredTable> tables, Path writable) {
        // DuckDB's own macros, such as histogram, would reach any view through this function, by a computed name.
        duck.execute("CREATE TEMP MACRO query_table(name) AS TABLE SELECT error('name the table directly')");
        // DuckDB checks a path both as the glob that a view gives it, and as the file that this matches.
        String files = tables.stream()
                .flatMap(table -> table.files().stream())
                .flatMap(file -> Stream.of(file.toAbsolutePath().toString(), Sql.unglobbed(file)))
                .distinct()
                .map(Sql::literal)
                .collect(joining(", "));
        duck.execute("SET allowed_paths = [" + files + "]; SET allowed_directories = ["
                + Sql.literal(writable.toString()) + "]; SET allow_persistent_secrets = false;"
                + " SET enable_external_access = false; SET lock_configuration = true");
    }

    private void refuseOutsiders(Select select, List<TableName> tables) {
        if (select.statements().size() > 1) {
            throw DecantException.usage(
                    "only one query can run here, with no statement before it", "write a SELECT, or use decant sql");
        }
        for (FileReference file : select.filesBeside(tables)) {
            throw outside("the file " + file.path());
        }
        List<Token> tokens = select.statements().get(0);
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            boolean isCall = index + 1 < tokens.size() && tokens.get(index + 1).is("(");
            if (token.kind() == Token.Kind.VARIABLE) {
                throw DecantException.usage(
                        "$" + token.text() + " has no value here, since a variable may hold a secret",
                        "write the value into the query");
            }
            if (REFUSED_NAMES.contains(token.text()) || (isCall && refusedFunctions.contains(token.text()))) {
                throw outside(token.text());
            }
        }
    }

    private static DecantException outside(String what) {
        return DecantException.usage("only the warehouse can be read here, which rules out " + what, REMEDY);
    }
}
