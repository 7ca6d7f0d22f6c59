package dev.decant.connectors.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.Job;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.StoredTable;
import dev.decant.error.DecantException;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The table as a change would leave it, for the checks. Each query is billed for the columns that it names. */
record PendingTable(BigQueryTable target, TableChange revision, LoadFile shipment, Loads loads, Path scratch)
        implements PreparedTable.Contents {
    private static final Set<String> UNGROUPABLE = Set.of("JSON", "ARRAY", "STRUCT", "GEOGRAPHY");

    @Override
    public boolean isSurelyUnique(List<String> columns) throws IOException {
        List<BigQueryColumn> fields = named(columns);
        return fields.stream().noneMatch(field -> UNGROUPABLE.contains(field.type()))
                && hasNo("NOT (" + anyNull(fields) + ") GROUP BY " + list(fields) + " HAVING COUNT(*) > 1");
    }

    @Override
    public boolean isSurelyFilled(List<String> columns) throws IOException {
        return hasNo(anyNull(named(columns)));
    }

    @Override
    public StoredTable fetch(Set<String> columns) throws IOException {
        List<BigQueryColumn> fields = named(columns);
        Schema schema = BigQueryTable.schemaOf(fields);
        Part part = new Results(target.dataset(), select(list(fields), "TRUE"))
                .store(schema, scratch.resolve("contents.jsonl"), scratch.resolve("contents.parquet"));
        // Beside another run's rows these might fail a check that a new plan would pass.
        target.requireUnchanged();
        return new StoredTable(target.name(), 0, schema, List.of(part));
    }

    private boolean hasNo(String condition) throws IOException {
        return Results.firstValue(target.dataset(), select("1", condition + " LIMIT 1"))
                .isEmpty();
    }

    private Job select(String values, String condition) throws IOException {
        try {
            String rows = revision.rowsAfter(shipment, loads.tableOf(shipment)).orElseThrow();
            return new Jobs(target.dataset()).run("SELECT " + values + " FROM (" + rows + ") WHERE " + condition);
        } catch (DecantException failure) {
            throw target.unlessOvertaken(failure);
        }
    }

    private List<BigQueryColumn> named(Collection<String> columns) {
        return revision.fields.stream()
                .filter(field -> columns.contains(field.column().name()))
                .toList();
    }

    private static String list(List<BigQueryColumn> fields) {
        return fields.stream().map(BigQueryColumn::sql).collect(joining(", "));
    }

    private static String anyNull(List<BigQueryColumn> fields) {
        return fields.stream().map(field -> field.sql() + " IS NULL").collect(joining(" OR "));
    }
}
