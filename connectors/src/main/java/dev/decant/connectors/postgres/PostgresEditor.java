package dev.decant.connectors.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.decant.connectors.record.RecordJson;
import dev.decant.destination.Change;
import dev.decant.destination.Operation;
import dev.decant.destination.Rows;
import dev.decant.destination.TableEditor;
import dev.decant.destination.TableState;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.schema.Column;
import dev.decant.stage.Staged;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out a change within a transaction. The table is never dropped, so its indexes, grants and views stay. */
final class PostgresEditor implements TableEditor, AutoCloseable {
    private final Session session;
    private final PostgresTable target;
    private final TableState state;
    private final Reporter reporter;
    private final Map<String, PostgresColumn> stored = new LinkedHashMap<>();

    private List<PostgresColumn> fields;
    private long rows;
    private boolean isEmptied;
    private @Nullable DuckDb duck;

    PostgresEditor(Session session, PostgresTable target, TableState state, Reporter reporter) {
        this.session = session;
        this.target = target;
        this.state = state;
        this.reporter = reporter;
        target.fields().forEach(field -> stored.putIfAbsent(field.column().name(), field));
        this.fields = stored.values().stream()
                .filter(field -> !state.userColumns().contains(field.column().name()))
                .toList();
        this.rows = state.rows();
    }

    /** The columns so far, but for those that the user has added to Decant's table. */
    List<PostgresColumn> fields() {
        return fields;
    }

    long rows() {
        return rows;
    }

    @Override
    public void truncate() {
        if (target.exists()) {
            // DELETE would follow ON DELETE CASCADE into other tables.
            session.execute("TRUNCATE " + target.sql());
        } else {
            session.execute("CREATE TABLE " + target.sql() + " ()");
            session.execute("COMMENT ON TABLE " + target.sql() + " IS '" + PostgresTable.MARK + "'");
        }
        rows = 0;
        isEmptied = true;
    }

    @Override
    public void truncateRejects() {
        if (session.has(target.rejects())) {
            session.execute("DELETE FROM " + target.rejects());
        }
    }

    @Override
    public void deleteInputs(Operation.DeleteInputs deletion) {
        String statement = "DELETE FROM %s WHERE %s IN (SELECT json_array_elements_text(CAST(? AS json)))";
        rows -= deletion.tags().isEmpty() ? 0 : editByInput(statement, deletion.tagged(), deletion.tags());
    }

    @Override
    public void renameInputs(Operation.RenameInputs renaming) {
        if (!renaming.tags().isEmpty()) {
            editByInput(
                    "UPDATE %s stored SET %2$s = renamed.value FROM json_each_text(CAST(? AS json)) renamed WHERE stored.%2$s = renamed.key",
                    renaming.tagged(), renaming.tags());
        }
    }

    @Override
    public void alterColumns(Operation.AlterColumns alteration) {
        List<String> clauses = new ArrayList<>();
        alteration
                .dropped()
                .forEach(name -> clauses.add(
                        "DROP COLUMN " + requireNonNull(stored.get(name)).sql()));
        fields = new ArrayList<>();
        for (Column column : alteration.after().columns()) {
            PostgresColumn old = stored.get(column.name());
            fields.add(old == null ? add(column, clauses) : retype(old, column, clauses));
        }
        if (!clauses.isEmpty()) {
            session.execute("ALTER TABLE " + target.sql() + " " + String.join(", ", clauses));
        }
    }

    @Override
    public void append(Operation.Append addition) {
        if (addition.rows().count() > 0) {
            rows += shipment(addition.rows(), addition.lacking()).append(isEmptied && !target.userMade());
        }
    }

    @Override
    public void upsert(Operation.Upsert merge) {
        // A row with a value of the user's is never deleted, since no input could bring that back.
        boolean collapses = !target.userMade() && state.userColumns().isEmpty();
        rows += shipment(merge.rows(), merge.lacking()).merge(merge.key(), merge.latest(), collapses);
    }

    @Override
    public void deleteKeys(Rows keys) {
        rows -= shipment(keys, Set.of()).delete();
    }

    @Override
    public void appendRejects(Rows rejects) {
        List<PostgresColumn> columns =
                Staged.REJECTS.columns().stream().map(PostgresColumn::of).toList();
        if (!session.has(target.rejects())) {
            session.execute("CREATE TABLE " + target.rejects()
                    + columns.stream().map(PostgresColumn::definition).collect(joining(", ", " (", ")")));
        }
        new RowInserter(session, duck(), target.rejects(), columns, rejects).append(false);
    }

    @Override
    public void close() {
        if (duck != null) {
            duck.close();
        }
    }

    /** Runs a statement on the rejects and, if they are tagged, on the rows. Gives how many of those it touched. */
    private long editByInput(String statement, boolean tagged, Object names) {
        String json = RecordJson.GSON.toJson(names);
        if (session.has(target.rejects())) {
            session.execute(statement.formatted(target.rejects(), Sql.name(Change.INPUT_COLUMN)), json);
        }
        return tagged
                ? session.execute(
                        statement.formatted(
                                target.sql(),
                                requireNonNull(stored.get(Change.INPUT_COLUMN)).sql()),
                        json)
                : 0;
    }

    private PostgresColumn add(Column column, List<String> clauses) {
        PostgresColumn field = PostgresColumn.of(column);
        if (!field.name().equals(column.name())) {
            reporter.warn(
                    Place.of(target.name().toString()),
                    "PostgreSQL cannot have the name " + column.name() + ", so the column is " + field.name(),
                    "rename it with --jq or --sql");
        }
        clauses.add("ADD COLUMN " + field.definition());
        return field;
    }

    private PostgresColumn retype(PostgresColumn old, Column column, List<String> clauses) {
        PostgresColumn field = new PostgresColumn(column, old.name(), PostgresColumn.typeFor(column.type()));
        if (field.type().equals(old.type()) || column.type().equals(old.column().type())) {
            return new PostgresColumn(column, old.name(), old.type());
        }
        if (old.column().filled() && !old.isUntypedArray()) {
            RowInserter.refuseDamage(session, target.sql(), field, old.type());
        }
        clauses.add("ALTER COLUMN " + old.sql() + " TYPE " + field.type() + " USING " + field.convertStored(old));
        return field;
    }

    private RowInserter shipment(Rows added, Set<String> lacking) {
        if (!target.userMade()) {
            // The server's older default takes several times as long over long values.
            session.execute("""
                    SELECT set_config(name, 'lz4', true) FROM pg_settings
                    WHERE name = 'default_toast_compression' AND source = 'default' AND 'lz4' = ANY (enumvals)""");
        }
        List<PostgresColumn> given = fields.stream()
                .filter(field -> !lacking.contains(field.column().name()))
                .toList();
        return new RowInserter(session, duck(), target.sql(), given, added);
    }

    private DuckDb duck() {
        if (duck == null) {
            duck = DuckDb.open();
        }
        return duck;
    }
}
