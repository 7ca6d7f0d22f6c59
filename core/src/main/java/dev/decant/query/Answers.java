package dev.decant.query;

import dev.decant.destination.StoredTable;
import dev.decant.duck.DuckDb;
import dev.decant.output.Scratch;
import dev.decant.report.Reporter;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Answers queries over one project's warehouse, each in a DuckDB of its own and against one commit. */
public record Answers(
        Warehouse warehouse, Map<String, String> variables, Map<String, String> environment, Reporter reporter) {

    /** Makes something of a query's rows, which {@code rows} selects until the call returns. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(DuckDb duck, String rows) throws IOException;
    }

    /** The tables that are given hide the warehouse's of the same name. */
    public <T> T read(Query query, List<StoredTable> given, Reader<T> reader) throws IOException {
        boolean readsWarehouse =
                query.select().readsBeyond(given.stream().map(StoredTable::name).collect(Collectors.toSet()));
        try (Scratch scratch = Scratch.create();
                Snapshot snapshot = readsWarehouse ? warehouse.snapshot() : null;
                DuckDb duck = DuckDb.openForQueries()) {
            List<StoredTable> tables = new ArrayList<>(snapshot == null ? List.of() : snapshot.tables());
            tables.addAll(given);
            QueryContext context = new QueryContext(duck, tables, variables, environment, scratch.folder(), reporter);
            return reader.read(duck, query.prepare(context));
        }
    }
}
