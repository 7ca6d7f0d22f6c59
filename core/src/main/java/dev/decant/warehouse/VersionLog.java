package dev.decant.warehouse;

import dev.decant.destination.TableName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalog's list of kept versions. Those of a table have consecutive numbers, and the last is the table itself. */
final class VersionLog {
    private final Sqlite sqlite;

    VersionLog(Sqlite sqlite) {
        this.sqlite = sqlite;
    }

    void create() {
        sqlite.execute("CREATE TABLE versions (table_name TEXT, number INTEGER, commit_number INTEGER,"
                + " committed INTEGER, mode TEXT, row_count INTEGER, added INTEGER, changed INTEGER, removed INTEGER,"
                + " undoes_to INTEGER, keep INTEGER, PRIMARY KEY (table_name, number)) STRICT, WITHOUT ROWID");
    }

    /** Oldest first. */
    List<TableVersion> all(TableName table) {
        return read(table, "");
    }

    @Nullable
    TableVersion newest(TableName table) {
        List<TableVersion> last = read(table, " DESC LIMIT 1");
        return last.isEmpty() ? null : last.get(0);
    }

    /** The number of the kept version before the newest; 0 if there is none. */
    long previousNumber(TableName table) {
        return sqlite.number(
                "SELECT number FROM versions WHERE table_name = ? ORDER BY number DESC LIMIT 1 OFFSET 1",
                table.toString());
    }

    void add(TableName table, TableVersion version) {
        sqlite.execute(
                "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                table.toString(),
                version.number(),
                version.commit(),
                version.committed().toEpochMilli(),
                version.mode(),
                version.rows(),
                version.counts().added(),
                version.counts().changed(),
                version.counts().removed(),
                version.undoesTo(),
                version.keep());
    }

    void setKeep(TableName table, int keep) {
        sqlite.execute("UPDATE versions SET keep = ? WHERE table_name = ?", keep, table.toString());
    }

    void removeBefore(TableName table, long number) {
        sqlite.execute("DELETE FROM versions WHERE table_name = ? AND number < ?", table.toString(), number);
    }

    void rename(TableName from, TableName to) {
        sqlite.execute("UPDATE versions SET table_name = ? WHERE table_name = ?", to.toString(), from.toString());
    }

    private List<TableVersion> read(TableName table, String order) {
        return sqlite.list(
                "SELECT * FROM versions WHERE table_name = ? ORDER BY number" + order,
                row -> new TableVersion(
                        row.getLong(2),
                        row.getLong(3),
                        Instant.ofEpochMilli(row.getLong(4)),
                        row.getString(5),
                        row.getLong(6),
                        new TableVersion.Counts(row.getLong(7), row.getLong(8), row.getLong(9)),
                        row.getLong(10),
                        row.getInt(11)),
                table.toString());
    }
}
