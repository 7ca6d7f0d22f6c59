package dev.decant.query;

import static java.util.stream.Collectors.toSet;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.Cancellation;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.scratch.Scratch;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Answers one query after another in one DuckDB, so that macros, views and settings last. Each query sees the
 * warehouse's latest commit, and between queries nothing is held.
 */
public final class QuerySession implements AutoCloseable {
    private static final String OWN_SCHEMA = "memory.main";

    private final Path base;
    private final Map<String, String> variables;
    private final Map<String, String> environment;
    private final DuckDb duck = DuckDb.openForQueries();
    private final Scratch scratch = Scratch.create();

    /** A view or a macro may read tables that the query which uses it does not name. */
    private final List<Select> setUps = new ArrayList<>();

    private Set<TableName> known = Set.of();
    private int queries;

    /** The names of files start from the base folder. */
    public QuerySession(Path base, Map<String, String> variables, Map<String, String> environment) {
        this.base = base;
        this.variables = variables;
        this.environment = environment;
    }

    /** Runs a query, and hands its rows to the reader. */
    public <T> T read(Query query, Warehouse warehouse, Reporter reporter, QueryRunner.Reader<T> reader)
            throws IOException {
        Cancellation.adopt(duck);
        Select select = query.select();
        Path folder = Files.createDirectory(scratch.folder().resolve("query-" + ++queries));
        boolean setsUp = select.hasSetUp();
        try (Snapshot snapshot = warehouse.snapshot(table -> select.mayRead(table) || isUsedBySetUp(table))) {
            refreshViews(snapshot.tables());
            if (setsUp) {
                setUps.add(select);
            }
            String rows = query.prepare(
                    new QueryContext(duck, snapshot.tables(), variables, environment, base, folder, reporter));
            if (setsUp) {
                requireOwnSchema();
            }
            return reader.read(duck, rows);
        } finally {
            // A view may go on reading the files that were staged for it.
            if (!setsUp) {
                Scratch.delete(folder);
            }
        }
    }

    /** The words that SQL takes for a name only in quotes. */
    public Set<String> reservedWords() {
        return Set.copyOf(duck.list(
                "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')",
                row -> row.getString(1)));
    }

    @Override
    public void close() {
        try (scratch) {
            duck.close();
        }
    }

    private boolean isUsedBySetUp(TableName table) {
        return setUps.stream().anyMatch(setUp -> setUp.mayRead(table));
    }

    private void refreshViews(List<StoredTable> tables) {
        Set<TableName> present = tables.stream().map(StoredTable::name).collect(toSet());
        for (TableName gone : known) {
            if (!present.contains(gone)) {
                duck.execute("DROP VIEW IF EXISTS " + gone.quoted());
                duck.execute("DROP VIEW IF EXISTS " + gone.owner().rejects().quoted());
            }
        }
        known = present;
        Views.create(
                duck,
                tables.stream().filter(table -> isUsedBySetUp(table.name())).toList());
    }

    /** After {@code USE}, the views of later queries would be written into the user's own database. */
    private void requireOwnSchema() {
        String isOwn = "current_database() || '.' || current_schema() = " + Sql.literal(OWN_SCHEMA);
        if (duck.count("SELECT (" + isOwn + ")::INT") == 0) {
            duck.execute("USE " + OWN_SCHEMA);
            throw DecantException.usage(
                    "the shell cannot change its database or schema", "write a table's name in full, as name.table");
        }
    }
}
