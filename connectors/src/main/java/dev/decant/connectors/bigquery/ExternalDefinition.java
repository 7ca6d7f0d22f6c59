package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.ExternalDataConfiguration;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableSchema;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An external table as the API takes it. SQL has no option for its labels, and no room for thousands of files. */
record ExternalDefinition(Schema schema, List<String> files) {
    Table resource() {
        return new Table()
                .setSchema(new TableSchema().setFields(fields()))
                .setLabels(Map.of(BigQueryTable.LABEL, BigQueryTable.MAKER))
                .setExternalDataConfiguration(new ExternalDataConfiguration()
                        .setSourceFormat("PARQUET")
                        .setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC"))
                        .setSourceUris(files));
    }

    /**
     * Gives it to the table. No later commit can come while the publication is owed, so a table that was read before
     * that was asked, and has not changed since, is safe to change.
     */
    void publish(Dataset dataset, String name, Publication publication) throws IOException {
        boolean isDone = false;
        while (!isDone) {
            Optional<Table> found = dataset.table(name);
            if (!publication.isOwed(dataset)) {
                isDone = true;
            } else if (found.isEmpty()) {
                isDone = dataset.createTable(name, resource());
            } else if (onlyAddsTo(found.get())) {
                isDone = dataset.change(found.get(), resource());
            } else {
                // A deletion takes no condition, but a job with this id runs once.
                String drop =
                        "DROP " + (isExternal(found.get()) ? "EXTERNAL " : "") + "TABLE IF EXISTS " + dataset.sql(name);
                new Jobs(dataset)
                        .run(
                                publication.table() + "_" + found.get().getCreationTime(),
                                new JobConfiguration().setQuery(Jobs.query(drop)),
                                null);
            }
        }
    }

    private boolean onlyAddsTo(Table table) {
        if (!isExternal(table) || table.getSchema() == null) {
            return false;
        }
        List<String> before = signatures(table.getSchema().getFields());
        List<String> after = signatures(fields());
        return after.size() >= before.size() && after.subList(0, before.size()).equals(before);
    }

    private List<TableFieldSchema> fields() {
        return schema.columns().stream()
                .map(column -> BigQueryColumn.of(column, true).stored())
                .toList();
    }

    private static boolean isExternal(Table table) {
        return "EXTERNAL".equals(table.getType());
    }

    private static List<String> signatures(List<TableFieldSchema> fields) {
        return fields.stream()
                .map(field -> field.getName() + " " + BigQueryColumn.typeOf(field))
                .toList();
    }
}
