package dev.decant.query;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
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

/** Answers queries over one project's warehouse, each in a DuckDB of its own and against one commit.
 *
 * @param base the folder that the names of files start from
 */
public record QueryRunner(
        Warehouse warehouse,
        Path base,
        Map<String, String> variables,
        Map<String, String> environment,
        Reporter reporter) {

    /** Makes something of a query's rows, which {@code rows} selects until the call returns. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(DuckDb duck, String rows) throws IOException;
    }

    public QueryRunner withVariables(Map<String, String> values) {
        return new QueryRunner(warehouse, base, values, environment, reporter);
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
        try (Scratch scratch = Scratch.create();
                Snapshot snapshot = readsWarehouse ? warehouse.snapshot(query.select()::mayRead) : null;
                DuckDb duck = DuckDb.openForQueries()) {
            List<StoredTable> tables = new ArrayList<>(snapshot == null ? List.of() : snapshot.tables());
            tables.removeIf(table -> views.containsKey(table.name()));
            tables.addAll(given);
            views.keySet().forEach(name -> tables.add(StoredTable.absent(name)));
            views.forEach((name, rows) -> Views.define(duck, name, rows));
            QueryContext context =
                    new QueryContext(duck, tables, variables, environment, base, scratch.folder(), reporter);
            return reader.read(duck, query.prepare(context));
        }
    }
}
