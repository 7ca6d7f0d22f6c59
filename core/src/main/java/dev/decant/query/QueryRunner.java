package dev.decant.query;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.Cancellation;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.scratch.Scratch;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries over one project's warehouse, each in a DuckDB of its own and against one commit.
 *
 * @param base the folder that the names of files start from
 * @param copies those to read in place of a table's files, where queries come again and again
 */
public record QueryRunner(
        Warehouse warehouse,
        Path base,
        Map<String, String> variables,
        Map<String, String> environment,
        Reporter reporter,
        @Nullable TableCopies copies) {

    /** Makes something of a query's rows, which {@code rows} selects until the call returns. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(DuckDb duck, String rows) throws IOException;
    }

    public QueryRunner(
            Warehouse warehouse,
            Path base,
            Map<String, String> variables,
            Map<String, String> environment,
            Reporter reporter) {
        this(warehouse, base, variables, environment, reporter, null);
    }

    public QueryRunner withVariables(Map<String, String> values) {
        return new QueryRunner(warehouse, base, values, environment, reporter, copies);
    }

    /** The tables that are given hide the warehouse's of the same name. */
    public <T> T read(Query query, List<StoredTable> given, Reader<T> reader) throws IOException {
        return read(query, given, Map.of(), reader);
    }

    /** The views are further tables, each given as a query that only DuckDB can run. */
    public <T> T read(Query query, List<StoredTable> given, Map<TableName, String> views, Reader<T> reader)
            throws IOException {
        Set<TableName> names = new HashSet<>(views.keySet());
        given.forEach(table -> names.add(table.name()));
        boolean readsWarehouse = query.select().readsBeyond(names);
        try (Snapshot snapshot = readsWarehouse ? warehouse.snapshot(query.select()::mayRead) : null) {
            List<StoredTable> tables = new ArrayList<>(snapshot == null ? List.of() : snapshot.tables());
            TableCopies.Reading copy = copies == null || !names.isEmpty()
                    ? null
                    : copies.open(query, tables).orElse(null);
            if (copy != null) {
                try (DuckDb duck = copy.duck()) {
                    return readIn(duck, query, tables, Map.of(copy.table(), TableCopies.ROWS), reader);
                } catch (DecantException failure) {
                    // Otherwise it runs again on the files, so that a copy is never the cause of an error.
                    if (Cancellation.isRequested()) {
                        throw failure;
                    }
                }
            }
            tables.addAll(given);
            try (DuckDb duck = DuckDb.openForQueries()) {
                return readIn(duck, query, tables, views, reader);
            }
        }
    }

    private <T> T readIn(
            DuckDb duck, Query query, List<StoredTable> stored, Map<TableName, String> views, Reader<T> reader)
            throws IOException {
        try (Scratch scratch = Scratch.create()) {
            List<StoredTable> tables = new ArrayList<>(stored);
            tables.removeIf(table -> views.containsKey(table.name()));
            views.keySet().forEach(name -> tables.add(StoredTable.absent(name)));
            views.forEach((name, rows) -> Views.define(duck, name, rows));
            QueryContext context =
                    new QueryContext(duck, tables, variables, environment, base, scratch.folder(), reporter);
            return reader.read(duck, query.prepare(context));
        }
    }
}
