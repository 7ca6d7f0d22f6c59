package dev.decant.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.decant.connectors.record.DatabaseTable;
import dev.decant.destination.Ledger;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A table as a run finds it.
 *
 * @param oid empty if it does not exist
 * @param userMade whether it lacks Decant's mark, so that its columns keep their types
 */
record PostgresTable(
        TableName name, String schema, String oid, boolean userMade, List<PostgresColumn> fields, TableRecord record) {
    /** The comment on the tables that Decant made. Unlike an oid, it survives a dump. */
    static final String MARK = "Made by Decant";

    /** Counting this much takes a moment. A larger table of Decant's is only asked whether it has any row. */
    private static final long COUNTED_BYTES = 256 << 20;

    static String schemaOf(Session session, TableName name) {
        String schema = requireNonNullElse(name.dataset(), session.address.schema());
        if (Math.max(schema.getBytes(UTF_8).length, name.rejects().name().getBytes(UTF_8).length)
                        > PostgresColumn.NAME_BYTES
                || name.name().equals(TableRecord.TABLE)) {
            throw DecantException.usage(
                    session.address.place(),
                    "PostgreSQL cannot hold a table named " + name,
                    "keep the name within 54 bytes and the dataset within 63, and leave _decant_loads to Decant");
        }
        return schema.isEmpty() ? session.value("SELECT coalesce(current_schema(), 'public')") : schema;
    }

    static String sql(String schema, TableName name) {
        return Sql.name(schema) + "." + Sql.name(name.name());
    }

    static PostgresTable read(Session session, String schema, TableName name) {
        TableRecord record = TableRecord.read(session, schema, name.name());
        String oid = oidOf(session, sql(schema, name));
        if (oid.isEmpty()) {
            return new PostgresTable(name, schema, oid, false, List.of(), record);
        }
        boolean userMade = !session.value("SELECT obj_description(CAST(? AS oid), 'pg_class')", oid)
                .startsWith(MARK);
        Map<String, PostgresColumn> recorded = new HashMap<>();
        record.schema()
                .columns()
                .forEach(column -> recorded.put(PostgresColumn.nameFor(column.name()), PostgresColumn.of(column)));
        List<PostgresColumn> fields = new ArrayList<>();
        // A domain counts as the type under it, whose limits would otherwise be hidden.
        for (List<String> row : session.rows("""
                SELECT attname,
                  CASE typtype WHEN 'd' THEN format_type(typbasetype, typtypmod) ELSE format_type(atttypid, atttypmod) END
                FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
                WHERE attrelid = CAST(? AS oid) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""", oid)) {
            PostgresColumn found = PostgresColumn.found(row.get(0), row.get(1));
            PostgresColumn known = recorded.get(found.name());
            if (known != null
                    && known.type().equals(found.type())
                    && (!userMade || known.column().filled())) {
                fields.add(new PostgresColumn(known.column(), found.name(), found.type()));
            } else {
                fields.add(found);
            }
        }
        return new PostgresTable(name, schema, oid, userMade, fields, record);
    }

    static String oidOf(Session session, String table) {
        return session.value("SELECT CAST(to_regclass(?) AS oid)", table);
    }

    static Schema columnsOf(List<PostgresColumn> fields) {
        return new Schema(fields.stream().map(PostgresColumn::column).toList());
    }

    String sql() {
        return sql(schema, name);
    }

    String rejects() {
        return sql(schema, name.rejects());
    }

    boolean exists() {
        return !oid.isEmpty();
    }

    TableState state(Session session, Reporter reporter) {
        List<Run> runs = record.runs();
        boolean failed = !runs.isEmpty() && runs.get(runs.size() - 1).result() == Run.Result.FAILED;
        if (!exists()) {
            return new TableState(false, 0, Schema.EMPTY, Ledger.EMPTY, failed);
        }
        boolean same = oid.equals(record.oid());
        boolean isTrusted = same
                && !userMade
                && record.rows() > 0
                && session.value(
                                "SELECT pg_relation_size(CAST(? AS oid)) > " + COUNTED_BYTES
                                        + " AND EXISTS (SELECT FROM " + sql() + ")",
                                oid)
                        .equals("t");
        long rows = isTrusted ? record.rows() : Long.parseLong(session.value("SELECT count(*) FROM " + sql()));
        long recorded = rows < record.rows() && mayHideRows(session) ? 0 : record.rows();
        // Of the columns whose names differ only in their spelling, the first takes the input's.
        Set<String> names = new HashSet<>();
        Schema columns = columnsOf(fields.stream()
                .filter(field -> names.add(field.column().name()))
                .toList());
        DatabaseTable table = new DatabaseTable(
                userMade,
                same,
                rows,
                recorded,
                columns,
                Set.copyOf(record.schema().names()));
        table.reportLosses(name, reporter);
        return table.state(record.ledger(), failed);
    }

    /** A policy, a rule or a trigger may keep rows that were loaded out of sight. */
    private boolean mayHideRows(Session session) {
        return session.value("""
        SELECT relrowsecurity OR relhasrules
               OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND NOT tgisinternal)
        FROM pg_class WHERE oid = CAST(? AS oid)""", oid).equals("t");
    }
}
