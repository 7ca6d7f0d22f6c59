package dev.decant.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.SourcePath;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * One of the catalog's SQLite tables. Each holds, for every warehouse table, an ordered list of one kind of entry.
 *
 * <p>An earlier version of a list is stored as its difference from the next, under the name {@code TABLE@VERSION}: the
 * entries that were overwritten or removed, and a row of nulls where it ended. So a commit writes only what it changes.
 */
final class CatalogList<T> {
    static final CatalogList<Column> COLUMNS = columns("columns");
    static final CatalogList<Column> INPUT_COLUMNS = columns("input_columns");
    static final CatalogList<Map.Entry<String, String>> STAMPS = pairs("stamps");
    static final CatalogList<Map.Entry<String, String>> SETTINGS = pairs("settings");

    /** Parts, with the bare names of their files. */
    static final CatalogList<Part> PARTS = new CatalogList<>(
            "parts",
            "file TEXT, row_count INTEGER, folder TEXT",
            part -> List.of(part.file().toString(), part.rows(), part.partition()),
            row -> new Part(Path.of(row.getString(3)), row.getLong(4), row.getString(5)));

    static final CatalogList<LoadedInput> INPUTS = new CatalogList<>(
            "inputs",
            "origin TEXT, member TEXT, template_values TEXT, hash TEXT, bytes INTEGER, row_count INTEGER,"
                    + " rejected INTEGER, run INTEGER, loaded_at INTEGER, standing TEXT, reading TEXT, details TEXT",
            input -> List.of(
                    input.place().input(),
                    input.place().member(),
                    encode(input.values()),
                    input.hash(),
                    input.bytes(),
                    input.rows(),
                    input.rejected(),
                    input.run(),
                    input.loadedAt().toEpochMilli(),
                    input.standing().name().toLowerCase(Locale.ROOT),
                    input.reading(),
                    encode(input.details())),
            row -> new LoadedInput(
                    new Place(row.getString(3), row.getString(4), 0, 0),
                    decode(row.getString(5)),
                    row.getString(6),
                    row.getLong(7),
                    row.getString(13),
                    row.getLong(8),
                    row.getLong(9),
                    row.getLong(10),
                    Instant.ofEpochMilli(row.getLong(11)),
                    LoadedInput.Standing.valueOf(row.getString(12).toUpperCase(Locale.ROOT)),
                    // A reader leaves a catalog of format 1 as it is.
                    row.getMetaData().getColumnCount() < 14 ? Map.of() : decode(row.getString(14))));

    static final CatalogList<Run> RUNS = new CatalogList<>(
            "runs",
            "started INTEGER, milliseconds INTEGER, mode TEXT, result TEXT, inputs INTEGER, row_count INTEGER,"
                    + " rejected INTEGER, detail TEXT",
            run -> List.of(
                    run.started().toEpochMilli(),
                    run.duration().toMillis(),
                    run.mode(),
                    run.result().toString(),
                    run.inputs(),
                    run.rows(),
                    run.rejected(),
                    run.detail()),
            row -> new Run(
                    Instant.ofEpochMilli(row.getLong(3)),
                    Duration.ofMillis(row.getLong(4)),
                    row.getString(5),
                    Run.Result.valueOf(row.getString(6).toUpperCase(Locale.ROOT)),
                    row.getInt(7),
                    row.getLong(8),
                    row.getLong(9),
                    row.getString(10)));

    static final List<CatalogList<?>> OF_FILES = List.of(COLUMNS, PARTS);
    static final List<CatalogList<?>> OF_LEDGER = List.of(INPUT_COLUMNS, STAMPS, SETTINGS, INPUTS);
    static final List<CatalogList<?>> ALL = List.of(COLUMNS, INPUT_COLUMNS, STAMPS, SETTINGS, PARTS, INPUTS, RUNS);

    /** In place of a version's number, the table as it is now. */
    static final long PRESENT = 0;

    private static final int VERSION_DIGITS = 10;
    private static final long PAST_EVERY_VERSION = 9_999_999_999L;

    private final String name;
    private final String fields;
    private final Function<T, List<Object>> writer;
    private final Sqlite.RowReader<T> reader;

    private CatalogList(String name, String fields, Function<T, List<Object>> writer, Sqlite.RowReader<T> reader) {
        this.name = name;
        this.fields = fields;
        this.writer = writer;
        this.reader = reader;
    }

    private static CatalogList<Column> columns(String name) {
        return new CatalogList<>(
                name,
                "name TEXT, type TEXT, source TEXT, reading TEXT, filled INTEGER",
                column -> List.of(
                        column.name(),
                        column.type().name(),
                        column.source().encode(),
                        column.reading(),
                        column.filled()),
                row -> new Column(
                        row.getString(3),
                        ColumnType.of(row.getString(4)),
                        SourcePath.decode(row.getString(5)),
                        row.getString(6),
                        row.getBoolean(7)));
    }

    private static CatalogList<Map.Entry<String, String>> pairs(String name) {
        return new CatalogList<>(
                name,
                "name TEXT, value TEXT",
                pair -> List.of(pair.getKey(), pair.getValue()),
                row -> Map.entry(row.getString(3), row.getString(4)));
    }

    void create(Sqlite sqlite) {
        sqlite.execute("CREATE TABLE " + name + " (table_name TEXT, position INTEGER, " + fields
                + ", PRIMARY KEY (table_name, position)) STRICT, WITHOUT ROWID");
    }

    List<T> read(Sqlite sqlite, TableName table) {
        return sqlite.list(
                "SELECT * FROM " + name + " WHERE table_name = ? ORDER BY position", reader, table.toString());
    }

    /** The list as it was in a kept version. */
    List<T> read(Sqlite sqlite, TableName table, long version) {
        List<T> present = read(sqlite, table);
        if (version == PRESENT) {
            return present;
        }
        // Of the entries that were saved for one position, the first since that version is its own.
        Map<Integer, Optional<T>> saved = new HashMap<>();
        sqlite.list(
                        "SELECT * FROM " + name + " WHERE table_name BETWEEN ? AND ? ORDER BY table_name",
                        row -> Map.entry(row.getInt(2), entryIn(row)),
                        keyOf(table, version),
                        keyOf(table, PAST_EVERY_VERSION))
                .forEach(entry -> saved.putIfAbsent(entry.getKey(), entry.getValue()));
        List<T> entries = new ArrayList<>();
        for (int position = 0; ; position++) {
            Optional<T> entry = saved.getOrDefault(
                    position, position < present.size() ? Optional.of(present.get(position)) : Optional.empty());
            if (entry.isEmpty()) {
                return entries;
            }
            entries.add(entry.get());
        }
    }

    /** What the kept versions hold beside the present list. */
    List<T> readReplaced(Sqlite sqlite, TableName table) {
        return sqlite
                .list(
                        "SELECT * FROM " + name + " WHERE table_name BETWEEN ? AND ?",
                        this::entryIn,
                        keyOf(table, 1),
                        keyOf(table, PAST_EVERY_VERSION))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** The last entry, if there is one. */
    List<T> readLast(Sqlite sqlite, TableName table) {
        return sqlite.list(
                "SELECT * FROM " + name + " WHERE table_name = ? ORDER BY position DESC LIMIT 1",
                reader,
                table.toString());
    }

    /**
     * Writes only the entries that differ, so that a commit does not cost more as its table ages.
     *
     * @param previous the kept version before the present one, for which it saves what it replaces; 0 if there is none
     */
    void update(Sqlite sqlite, TableName table, List<T> before, List<T> after, long previous) {
        String previousKey = keyOf(table, previous);
        List<List<Object>> written = new ArrayList<>();
        List<List<Object>> replaced = new ArrayList<>();
        for (int position = 0; position < Math.max(before.size(), after.size()); position++) {
            List<Object> old = position < before.size() ? writer.apply(before.get(position)) : List.of();
            List<Object> next = position < after.size() ? writer.apply(after.get(position)) : List.of();
            if (!next.isEmpty() && !next.equals(old)) {
                written.add(row(table.toString(), position, next));
            }
            if (!old.isEmpty() && !old.equals(next)) {
                replaced.add(row(previousKey, position, old));
            }
        }
        put(sqlite, "REPLACE", written);
        if (after.size() < before.size()) {
            sqlite.execute(
                    "DELETE FROM " + name + " WHERE table_name = ? AND position >= ?", table.toString(), after.size());
        }
        if (previous > 0) {
            // A ledger can change several times within one version, and only the first time replaces the one before.
            put(sqlite, "IGNORE", replaced);
            if (after.size() != before.size()) {
                sqlite.execute(
                        "INSERT OR IGNORE INTO " + name + " (table_name, position) VALUES (?, ?)",
                        previousKey,
                        before.size());
            }
        }
    }

    void append(Sqlite sqlite, TableName table, T entry) {
        long end = sqlite.number("SELECT max(position) + 1 FROM " + name + " WHERE table_name = ?", table.toString());
        put(sqlite, "REPLACE", List.of(row(table.toString(), end, writer.apply(entry))));
    }

    void removeVersionsBefore(Sqlite sqlite, TableName table, long version) {
        sqlite.execute(
                "DELETE FROM " + name + " WHERE table_name BETWEEN ? AND ?",
                keyOf(table, 0),
                keyOf(table, version - 1));
    }

    void remove(Sqlite sqlite, TableName table) {
        sqlite.execute("DELETE FROM " + name + " WHERE table_name = ?", table.toString());
        removeVersionsBefore(sqlite, table, PAST_EVERY_VERSION);
    }

    void rename(Sqlite sqlite, TableName from, TableName to) {
        sqlite.execute(
                "UPDATE " + name + " SET table_name = ?1 || substr(table_name, length(?2) + 1)"
                        + " WHERE table_name = ?2 OR table_name BETWEEN ?3 AND ?4",
                to.toString(),
                from.toString(),
                keyOf(from, 0),
                keyOf(from, PAST_EVERY_VERSION));
    }

    /** Empty for the row that marks a list's end. */
    private Optional<T> entryIn(ResultSet row) throws SQLException {
        return row.getObject(3) == null ? Optional.empty() : Optional.of(reader.read(row));
    }

    private static String keyOf(TableName table, long version) {
        return table + "@" + PartStore.padded(version, VERSION_DIGITS);
    }

    private static List<Object> row(String key, long position, List<Object> fields) {
        List<Object> row = new ArrayList<>(List.of(key, position));
        row.addAll(fields);
        return row;
    }

    private void put(Sqlite sqlite, String onConflict, List<List<Object>> rows) {
        if (!rows.isEmpty()) {
            String parameters = "?" + ", ?".repeat(rows.get(0).size() - 1);
            sqlite.executeForEach("INSERT OR " + onConflict + " INTO " + name + " VALUES (" + parameters + ")", rows);
        }
    }

    /** As a URL's query, whose names need no escapes. */
    private static String encode(Map<String, String> values) {
        StringJoiner query = new StringJoiner("&");
        values.forEach((variable, value) -> query.add(variable + "=" + URLEncoder.encode(value, UTF_8)));
        return query.toString();
    }

    private static Map<String, String> decode(String query) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String pair : query.split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals >= 0) {
                values.put(pair.substring(0, equals), URLDecoder.decode(pair.substring(equals + 1), UTF_8));
            }
        }
        return values;
    }
}
