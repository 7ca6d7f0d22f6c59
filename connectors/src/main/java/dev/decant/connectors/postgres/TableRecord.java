package dev.decant.connectors.postgres;

import dev.decant.connectors.record.RecordJson;
import dev.decant.destination.Ledger;
import dev.decant.destination.Run;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * What Decant keeps of a table, as JSON in one row of its schema's {@code _decant_loads}.
 *
 * @param oid the table's, to tell when it has been made anew
 * @param runs the latest, oldest first
 */
record TableRecord(int format, String oid, Schema schema, long rows, Ledger ledger, List<Run> runs) {
    static final String TABLE = "_decant_loads";
    static final int FORMAT = 1;
    static final TableRecord NONE = new TableRecord(FORMAT, "", Schema.EMPTY, 0, Ledger.EMPTY, List.of());

    private static final int RUNS_KEPT = 1000;

    static String tableIn(String schema) {
        return Sql.name(schema) + "." + TABLE;
    }

    /** Commits at once, so that loads of other tables need not wait for this one. */
    static void createTable(Session session, String schema) {
        if (session.has(tableIn(schema))) {
            return;
        }
        session.lock(tableIn(schema), () -> {});
        // Even with IF NOT EXISTS, creating a schema takes a privilege on the database.
        if (session.value("SELECT oid FROM pg_namespace WHERE nspname = ?", schema)
                .isEmpty()) {
            session.execute("CREATE SCHEMA IF NOT EXISTS " + Sql.name(schema));
        }
        session.execute(
                "CREATE TABLE IF NOT EXISTS " + tableIn(schema) + " (name text PRIMARY KEY, record text NOT NULL)");
        session.commitAndGoOn();
    }

    static TableRecord read(Session session, String schema, String name) {
        String json = session.has(tableIn(schema))
                ? session.value("SELECT record FROM " + tableIn(schema) + " WHERE name = ?", name)
                : "";
        TableRecord record = json.isEmpty() ? NONE : RecordJson.GSON.fromJson(json, TableRecord.class);
        if (record.format != FORMAT) {
            throw DecantException.usage(session.address.place(), "a later Decant has loaded " + name, "upgrade Decant");
        }
        return record;
    }

    TableRecord after(Run run) {
        List<Run> all = new ArrayList<>(runs.subList(Math.max(0, runs.size() + 1 - RUNS_KEPT), runs.size()));
        all.add(run);
        return new TableRecord(format, oid, schema, rows, ledger, all);
    }

    void write(Session session, String namespace, String name) {
        session.execute(
                "INSERT INTO " + tableIn(namespace)
                        + " VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET record = excluded.record",
                name,
                RecordJson.GSON.toJson(this));
    }
}
