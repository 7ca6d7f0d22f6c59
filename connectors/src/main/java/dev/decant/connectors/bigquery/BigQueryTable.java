package dev.decant.connectors.bigquery;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.decant.connectors.record.DatabaseTable;
import dev.decant.destination.Conflict;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table as a run finds it in BigQuery.
 *
 * @param table null if it does not exist
 */
record BigQueryTable(
        Dataset dataset,
        TableName name,
        TableRecord record,
        @Nullable Table table) {
    /** Marks the tables that Decant made, and so may make again. */
    static final String LABEL = "made_by";

    static final String MAKER = "decant";

    static BigQueryTable read(Dataset dataset, TableName name, TableRecord record) throws IOException {
        BigQueryTable target = new BigQueryTable(
                dataset, name, record, dataset.table(name.name()).orElse(null));
        target.check();
        if (target.table != null && target.rows() < record.head().rows()) {
            // The number in a table's description may lag, and leaves out rows that were streamed. Counting is free.
            RowCount count = RowCount.of(dataset, name.name());
            target.table.setNumRows(
                    BigInteger.valueOf(count.isProtected() ? Math.max(count.rows(), target.rows()) : count.rows()));
        }
        return target;
    }

    /** Its name in SQL. */
    String sql() {
        return dataset.sql(name.name());
    }

    boolean isUserMade() {
        return table != null
                && (table.getLabels() == null || !MAKER.equals(table.getLabels().get(LABEL)));
    }

    long userMadeAt() {
        return table != null && isUserMade() ? table.getCreationTime() : 0;
    }

    boolean isExternal() {
        return table != null && "EXTERNAL".equals(table.getType());
    }

    /** An account that may not list them learns of them from a query. External tables of Decant's kind can have none. */
    boolean hasRowPolicies() throws IOException {
        if (table == null || isExternal()) {
            return false;
        }
        Optional<Boolean> listed = dataset.listsRowPolicies(name.name());
        return listed.isPresent()
                ? listed.get()
                : RowCount.of(dataset, name.name()).isProtected();
    }

    boolean hasPolicyTags() {
        return fields().stream().map(BigQueryColumn::stored).anyMatch(BigQueryTable::hasPolicyTag);
    }

    private static boolean hasPolicyTag(TableFieldSchema field) {
        List<String> tags =
                field.getPolicyTags() == null ? null : field.getPolicyTags().getNames();
        return (tags != null && !tags.isEmpty())
                || (field.getFields() != null && field.getFields().stream().anyMatch(BigQueryTable::hasPolicyTag));
    }

    long rows() {
        if (table == null) {
            return 0;
        }
        return isExternal() || table.getNumRows() == null
                ? record.head().rows()
                : table.getNumRows().longValue();
    }

    TableState state() {
        // A table that the user has dropped starts anew, whatever its record says. One without columns never was.
        boolean awaitsColumns = !record.commit().equals(TableRecord.FIRST_COMMIT)
                && record.head().schema().columns().isEmpty();
        return found().map(stored -> stored.state(record.ledger(), false))
                .orElse(
                        awaitsColumns
                                ? new TableState(true, 0, Schema.EMPTY, record.ledger(), false)
                                : TableState.ABSENT);
    }

    /** A table that is defined anew has only the columns of its load, so those that the user adds count as any other. */
    Optional<DatabaseTable> found() {
        if (table == null) {
            return Optional.empty();
        }
        Schema columns = schemaOf(fields());
        boolean isRecordedOne =
                userMadeAt() == record.head().userMadeAt() && !record.commit().equals(TableRecord.FIRST_COMMIT);
        return Optional.of(new DatabaseTable(
                isUserMade(), isRecordedOne, rows(), record.head().rows(), columns, Set.copyOf(columns.names())));
    }

    /** Its columns as they are, with what the record remembers of those that nobody has retyped. */
    List<BigQueryColumn> fields() {
        if (table == null || table.getSchema() == null || table.getSchema().getFields() == null) {
            return List.of();
        }
        Map<String, BigQueryColumn> recorded = new HashMap<>();
        for (Column column : record.head().schema().columns()) {
            BigQueryColumn field = BigQueryColumn.of(column, isExternal());
            recorded.put(field.stored().getName(), field);
        }
        return table.getSchema().getFields().stream()
                .map(stored -> fieldOf(stored, recorded.get(stored.getName().toLowerCase(Locale.ROOT))))
                .toList();
    }

    static Schema schemaOf(List<BigQueryColumn> fields) {
        return new Schema(fields.stream().map(BigQueryColumn::column).toList());
    }

    private BigQueryColumn fieldOf(TableFieldSchema stored, @Nullable BigQueryColumn recorded) {
        BigQueryColumn found = BigQueryColumn.found(stored);
        if (recorded == null
                || !(recorded.type().equals(found.type())
                        || found.holds(recorded.column().type()))
                || stored.getPrecision() != null) {
            return found;
        }
        Column column = recorded.column();
        return new BigQueryColumn(isUserMade() ? column.withType(column.type()) : column, stored);
    }

    /** The record goes last, so that a drop which was cut short can be run again. */
    void drop(StagingFolder staging) {
        if (isUserMade()) {
            throw DecantException.usage(
                    dataset.address.place(),
                    "Decant did not make " + name + ", and will not drop it",
                    "use DROP TABLE");
        }
        if (holdsAnother() || (table == null && record.commit().equals(TableRecord.FIRST_COMMIT))) {
            throw DecantException.usage(dataset.address.place(), "there is no table " + name, "check its name");
        }
        dataset.delete(name.name());
        record.head().files().forEach(staging::delete);
        dataset.delete(name.rejects().name());
        dataset.delete(TableRecord.nameFor(name));
    }

    private boolean holdsAnother() {
        TableName owner = record.head().table().isEmpty()
                ? name
                : TableName.parse(record.head().table());
        return table != null && owner.dataset() != null && name.dataset() != null && !owner.equals(name);
    }

    private void check() {
        if (holdsAnother()) {
            throw refusal(
                    "it holds the table " + record.head().table() + " already",
                    "give each dataset an address of its own");
        }
        if (table != null && !"TABLE".equals(table.getType()) && (!isExternal() || isUserMade())) {
            throw refusal("it is of the type " + table.getType() + ", which takes no rows", "choose another name");
        }
        if (isUserMade() && dataset.address.external()) {
            throw refusal("Decant did not make it, and will not make it external", "choose another name");
        }
    }

    /** A step may have failed only because another run has changed the table. */
    DecantException unlessOvertaken(DecantException failure) throws Conflict {
        if (failure.failure() != Failure.SERVICE) {
            requireUnchanged();
        }
        return failure;
    }

    void requireUnchanged() throws Conflict {
        if (!TableRecord.read(dataset, name).commit().equals(record.commit())) {
            throw new Conflict(name);
        }
    }

    DecantException refusal(String reason, String remedy) {
        return DecantException.usage(dataset.address.place(), "cannot load " + name + ": " + reason, remedy);
    }
}
