package dev.decant.connectors.bigquery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.decant.destination.Change;
import dev.decant.destination.Layout;
import dev.decant.destination.Operation;
import dev.decant.destination.Rows;
import dev.decant.destination.TableEditor;
import dev.decant.destination.Widening;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a change makes of a table: its columns, and the GoogleSQL for its rows. Nothing here talks to BigQuery. */
final class TableChange implements TableEditor {
    private static final String INPUT = "stored." + Quoting.name(Change.INPUT_COLUMN);

    final Layout layout;
    List<BigQueryColumn> fields;
    TablePartitioning arrangement = TablePartitioning.NONE;
    Rows rows = Rows.NONE;
    Rows rejects = Rows.NONE;

    /** The keys whose rows leave, which none of the new rows has. */
    Rows deletedKeys = Rows.NONE;

    /** The name in SQL of a table that holds {@link #newNames()}, which may be too many for a query's text. */
    String names = "";

    private final BigQueryTable target;
    private final Map<String, BigQueryColumn> before = new LinkedHashMap<>();

    private LoadFile deletedFile = LoadFile.NONE;
    private String deletedTable = "";
    private boolean truncates;
    private boolean truncatesRejects;
    private Operation.DeleteInputs deletion = new Operation.DeleteInputs(List.of(), false);
    private Operation.RenameInputs renaming = new Operation.RenameInputs(List.of(), false);
    private Operation.@Nullable Upsert merge;

    private TableChange(BigQueryTable target, Layout layout) {
        this.target = target;
        this.layout = layout;
        target.fields().forEach(field -> before.put(field.column().name(), field));
        this.fields = List.copyOf(before.values());
    }

    /** It gathers the operations first, since some of them decide how all the others are carried out. */
    static TableChange of(BigQueryTable target, Change change) throws IOException {
        TableChange revision = new TableChange(target, change.layout());
        change.applyTo(revision);
        if (!target.isUserMade() && !target.dataset().address.external()) {
            revision.fields =
                    revision.fields.stream().map(revision::nestedIfLossless).toList();
        }
        if (!revision.fields.isEmpty() && !target.isUserMade()) {
            revision.arrangement = TablePartitioning.of(change.layout(), revision.fields);
        }
        return revision;
    }

    @Override
    public void truncate() {
        truncates = true;
    }

    @Override
    public void truncateRejects() {
        truncatesRejects = true;
    }

    @Override
    public void deleteInputs(Operation.DeleteInputs inputs) {
        deletion = inputs;
    }

    @Override
    public void renameInputs(Operation.RenameInputs inputs) {
        renaming = inputs;
    }

    @Override
    public void alterColumns(Operation.AlterColumns alteration) {
        boolean external = target.dataset().address.external();
        fields = alteration.after().columns().stream()
                .map(column -> {
                    BigQueryColumn old = external || target.isExternal() ? null : before.get(column.name());
                    boolean isNew = old == null || (old.isNested() && truncates && !target.isUserMade());
                    return old == null || isNew ? BigQueryColumn.of(column, external) : old.becoming(column);
                })
                .toList();
    }

    @Override
    public void append(Operation.Append addition) {
        rows = addition.rows();
    }

    @Override
    public void upsert(Operation.Upsert upsert) {
        rows = upsert.rows();
        merge = upsert;
    }

    @Override
    public void deleteKeys(Rows keys) {
        deletedKeys = keys;
    }

    @Override
    public void appendRejects(Rows more) {
        rejects = more;
    }

    /** A list or struct is one in BigQuery too, from the table's first rows on, until a value would be changed by that. */
    private BigQueryColumn nestedIfLossless(BigQueryColumn field) {
        Column column = field.column();
        if (!column.type().isNested()) {
            return field;
        }
        BigQueryColumn old = keepsRows() ? before.get(column.name()) : null;

        boolean holdsStored = (old != null && old.isNested())
                ? !NestedFields.gainsList(old.column().type(), column.type())
                : !keepsRows()
                        || (target.rows() == 0 && (old == null || !old.column().filled()));
        TableFieldSchema nested = NestedFields.of(field.stored().getName(), column.type());
        if (nested != null
                && holdsStored
                && !layout.clusterIn(BigQueryTable.schemaOf(fields)).contains(column.name())
                && !NestedFields.wouldChange(rows, column, true)) {
            return field.holds(column.type()) && field.isNested() ? field : new BigQueryColumn(column, nested);
        }
        return field.isNested() ? BigQueryColumn.of(column, false) : field;
    }

    /** The columns that were lists or structs, and become JSON. */
    List<String> flattened() {
        return fields.stream()
                .filter(field -> keepsRows() && field.column().type().isNested() && !field.isNested())
                .map(field -> field.column().name())
                .filter(name -> before.containsKey(name) && before.get(name).isNested())
                .toList();
    }

    /** The columns of {@link #deletedKeys}. */
    List<BigQueryColumn> deletedColumns() {
        List<String> key = deletedKeys.schema().names();
        return fields.stream()
                .filter(field -> key.contains(field.column().name()))
                .toList();
    }

    /** Says which table those keys have been loaded into. */
    void findDeletedKeysIn(LoadFile file, String table) {
        deletedFile = file;
        deletedTable = table;
    }

    boolean keepsRows() {
        return !truncates && target.table() != null;
    }

    /** Whether stored rows leave or change, short of all leaving. */
    boolean editsRows() {
        return keepsRows()
                && (displaced(LoadFile.NONE, "").isPresent()
                        || deletedKeys.count() > 0
                        || renamesIn(renaming.tagged()));
    }

    /** Whether more must change than a transaction and added columns can. */
    boolean redefines() {
        if (target.table() == null || target.isUserMade()) {
            return target.table() == null && !fields.isEmpty();
        }
        return rearranges() || !onlyAddsColumns();
    }

    boolean rearranges() {
        return target.table() != null
                && (target.isExternal() || !TablePartitioning.of(target.table()).equals(arrangement));
    }

    private boolean onlyAddsColumns() {
        return fields.size() >= before.size()
                && signatures(fields.subList(0, before.size())).equals(signatures(before.values()));
    }

    /** The stored columns whose values get another type. */
    List<Widening> widenings() {
        List<Widening> widenings = new ArrayList<>();
        for (BigQueryColumn field : keepsRows() ? fields : List.<BigQueryColumn>of()) {
            BigQueryColumn old = before.get(field.column().name());
            if (old != null && !old.column().type().equals(field.column().type())) {
                widenings.add(new Widening(
                        field.column().name(),
                        old.column().type(),
                        field.column().type()));
            }
        }
        return widenings;
    }

    /** The query for one stored value that a widening would change, unless it can change none. */
    Optional<String> damage(Widening widening) {
        BigQueryColumn old = before.get(widening.column());
        if (old == null || !old.column().filled()) {
            return Optional.empty();
        }
        String value = "stored." + old.sql();
        boolean staysNested = old.isNested() && !flattened().contains(widening.column());
        Optional<String> damages = staysNested
                ? NestedFields.damage(value, widening.from(), widening.to(), 0)
                : widening.from().isNumber()
                        ? BigQueryColumn.damage(value, old.type(), BigQueryColumn.typeFor(widening.to()))
                        : Optional.empty();
        String shown = staysNested ? NestedFields.json(value) : "CAST(" + value + " AS STRING)";
        return damages.map(
                test -> "SELECT " + shown + " FROM " + target.sql() + " AS stored WHERE " + test + " LIMIT 1");
    }

    /** The query for all the rows of the table as it will be, if it may have any. */
    Optional<String> rowsAfter(LoadFile shipment, String table) {
        String loaded = winners(shipment, table);
        List<String> branches = new ArrayList<>();
        if (keepsRows()) {
            branches.add(select(this::storedValue) + " FROM " + target.sql() + " AS stored"
                    + Stream.concat(displaced(shipment, loaded).stream(), deleted().stream())
                            .map(leaves -> " AND NOT " + leaves)
                            .collect(joining("", " WHERE TRUE", "")));
        }
        if (updatesInPlace(shipment)) {
            List<BigQueryColumn> updated = updated();
            branches.add(select(field -> updated.contains(field) ? shipment.valueOf(field) : storedValue(field))
                    + " FROM " + target.sql() + " AS stored JOIN " + loaded + " AS loaded ON " + sameKey(shipment));
        }
        if (shipment.rows() > 0) {
            branches.add(select(shipment::valueOf) + " FROM " + loaded + " AS loaded" + unlessUpdated(shipment));
        }
        return branches.isEmpty() ? Optional.empty() : Optional.of(String.join(" UNION ALL ", branches));
    }

    private String select(Function<BigQueryColumn, String> value) {
        return fields.stream()
                .map(field -> value.apply(field) + " AS " + field.sql())
                .collect(joining(", ", "SELECT ", ""));
    }

    /** The statements that make the change to a table that has all the columns. */
    List<String> statements(LoadFile shipment, String table, Partitions.Ranges ranges) {
        String loaded = winners(shipment, table);
        List<String> statements = new ArrayList<>();
        if (target.table() != null) {
            Optional<String> leaving = keepsRows() ? displaced(shipment, loaded) : Optional.of("TRUE");
            List<String> edits = edits(
                    target.sql(), updatesInPlace(shipment) ? Optional.empty() : leaving, renamesIn(renaming.tagged()));
            edits.addAll(edits(target.sql(), deleted(), false));
            edits.forEach(edit -> statements.addAll(ranges.split(edit, this::storedValue)));
        }
        if (updatesInPlace(shipment) && !updated().isEmpty()) {
            String update = "UPDATE " + target.sql() + " AS stored SET "
                    + updated().stream()
                            .map(field -> field.sql() + " = " + shipment.valueOf(field))
                            .collect(joining(", "))
                    + " FROM " + loaded + " AS loaded WHERE " + sameKey(shipment);
            statements.addAll(ranges.split(update, this::storedValue));
        }
        if (shipment.rows() > 0) {
            String insertion = shipment.insertion(target.sql(), fields, loaded)
                    + (updatesInPlace(shipment) ? unlessUpdated(shipment) : " WHERE TRUE");
            statements.addAll(ranges.split(insertion, shipment::valueOf));
        }
        return statements;
    }

    /** Whether the change writes or removes rows that are stored already. */
    boolean touchesStoredRows() {
        return redefines() ? keepsRows() : target.table() != null && (truncates || editsRows());
    }

    /** The query for a column's stored values, as {@code t}. */
    String storedValues(BigQueryColumn field) {
        return "SELECT " + storedValue(field) + " AS t FROM " + target.sql() + " AS stored";
    }

    /** Pairs of an input's name and its new one, which is empty if its rows leave. */
    List<Map.Entry<String, String>> newNames() {
        List<Map.Entry<String, String>> pairs = new ArrayList<>(renaming.tags().entrySet());
        deletion.tags().forEach(name -> pairs.add(Map.entry(name, "")));
        return pairs;
    }

    /** The loaded rows, less those that a stored row of the same key is later than. */
    private String winners(LoadFile shipment, String loaded) {
        for (BigQueryColumn field : fields) {
            if (merge != null && field.column().name().equals(merge.latest())) {
                return "(SELECT * FROM " + loaded + " AS loaded WHERE NOT EXISTS (SELECT 1 FROM " + target.sql()
                        + " AS stored WHERE " + sameKey(shipment) + " AND "
                        + Operation.Upsert.isLater(storedValue(field), shipment.valueOf(field)) + "))";
            }
        }
        return loaded;
    }

    /** A merge does where the table has values that the new rows do not bring. */
    private boolean updatesInPlace(LoadFile shipment) {
        return merge != null
                && shipment.rows() > 0
                && keepsRows()
                && (target.isUserMade() || !merge.lacking().isEmpty());
    }

    /** The columns outside the key that the inputs have, if only with empty values. */
    private List<BigQueryColumn> updated() {
        Set<String> lacking = requireNonNull(merge).lacking();
        return fields.stream()
                .filter(field -> !lacking.contains(field.column().name())
                        && !key().contains(field.column().name()))
                .toList();
    }

    private String unlessUpdated(LoadFile shipment) {
        return updatesInPlace(shipment)
                ? " WHERE NOT EXISTS (SELECT 1 FROM " + target.sql() + " AS stored WHERE " + sameKey(shipment) + ")"
                : "";
    }

    /** Those that remove and rename the rows in a table of rejects. */
    List<String> editsOfRejects(String table) {
        return truncatesRejects ? edits(table, Optional.of("TRUE"), false) : edits(table, ofInputs(), renamesIn(true));
    }

    private List<String> edits(String table, Optional<String> leaving, boolean renames) {
        List<String> statements = new ArrayList<>();
        leaving.ifPresent(condition -> statements.add("DELETE FROM " + table + " AS stored WHERE " + condition));
        if (renames) {
            statements.add("UPDATE " + table + " AS stored SET " + Quoting.name(Change.INPUT_COLUMN)
                    + " = names.new_name" + fromNames() + " != ''");
        }
        return statements;
    }

    private boolean renamesIn(boolean tagged) {
        return keepsRows() && tagged && !renaming.tags().isEmpty();
    }

    private String newInputName() {
        return "IFNULL((SELECT MAX(names.new_name)" + fromNames() + " != ''), " + INPUT + ")";
    }

    /** Finds the stored row's input among the names, and ends in its new name. */
    private String fromNames() {
        return " FROM " + names + " AS names WHERE names.old_name = " + INPUT + " AND names.new_name";
    }

    /** True of the stored rows that leave, and never null. */
    private Optional<String> displaced(LoadFile shipment, String loaded) {
        if (merge == null) {
            return deletion.tagged() ? ofInputs() : Optional.empty();
        }
        return Optional.of("EXISTS (SELECT 1 FROM " + loaded + " AS loaded WHERE " + sameKey(shipment) + ")");
    }

    private List<String> key() {
        return merge == null ? List.of() : merge.key();
    }

    /** True of the stored rows whose keys are deleted. */
    private Optional<String> deleted() {
        return deletedKeys.count() == 0
                ? Optional.empty()
                : Optional.of("EXISTS (SELECT 1 FROM " + deletedTable + " AS loaded WHERE "
                        + sameIn(deletedKeys.schema().names(), deletedFile) + ")");
    }

    private String sameKey(LoadFile shipment) {
        return sameIn(key(), shipment);
    }

    private String sameIn(List<String> columns, LoadFile file) {
        return fields.stream()
                .filter(field -> columns.contains(field.column().name()))
                .map(field -> comparable(field, storedValue(field)) + " = " + comparable(field, file.valueOf(field)))
                .collect(joining(" AND "));
    }

    /** NaN equals nothing in GoogleSQL, and yet is one key. Adding zero makes the two zeros one. */
    private static String comparable(BigQueryColumn field, String value) {
        if (field.isNested()) {
            return NestedFields.json(value);
        }
        return field.type().equals("FLOAT64") ? "CAST(" + value + " + 0 AS STRING)" : value;
    }

    private Optional<String> ofInputs() {
        return deletion.tags().isEmpty() ? Optional.empty() : Optional.of("EXISTS (SELECT 1" + fromNames() + " = '')");
    }

    private String storedValue(BigQueryColumn field) {
        BigQueryColumn old = before.get(field.column().name());
        boolean retyped = old != null && !old.fullType().equals(field.fullType());
        if (old == null || (retyped && !old.column().filled())) {
            return field.nothing();
        }
        if (field.column().name().equals(Change.INPUT_COLUMN) && renamesIn(renaming.tagged())) {
            return newInputName();
        }
        String value = "stored." + old.sql();
        if (old.isNested()) {
            ColumnType type = field.isNested() ? field.column().type() : ColumnType.JSON;
            return retyped ? NestedFields.widened(value, old.column().type(), type, 0) : value;
        }
        // Numbers go by way of their digits, which is what must stay the same.
        String source = old.column().type().isNumber() ? "CAST(" + value + " AS STRING)" : value;
        return retyped ? "CAST(" + source + " AS " + field.type() + ")" : value;
    }

    /** The names and types that BigQuery sees. */
    static List<String> signatures(Collection<BigQueryColumn> fields) {
        return fields.stream().map(field -> field.sql() + field.fullType()).toList();
    }
}
