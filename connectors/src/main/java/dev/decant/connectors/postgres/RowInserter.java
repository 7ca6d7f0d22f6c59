package dev.decant.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.NestedWidening;
import dev.decant.destination.Operation;
import dev.decant.destination.Rows;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.stage.Staged;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Puts staged rows into a table: straight where the types agree, else through a temporary table that tests them. */
final class RowInserter {
    private static final String ARRIVALS = "pg_temp._decant_arrivals";

    private final Session session;
    private final DuckDb duck;
    private final String table;
    private final Rows rows;
    private final Map<Column, PostgresColumn> fields = new LinkedHashMap<>();

    /** It sends those of the rows' columns that are among the fields. */
    RowInserter(Session session, DuckDb duck, String table, List<PostgresColumn> all, Rows rows) {
        this.session = session;
        this.duck = duck;
        this.table = table;
        this.rows = rows;
        Map<String, PostgresColumn> byName = new HashMap<>();
        all.forEach(field -> byName.putIfAbsent(field.column().name(), field));
        for (Column column : rows.schema().columns()) {
            PostgresColumn field = byName.get(column.name());
            if (field != null) {
                fields.put(column, field);
            }
        }
    }

    /**
     * Adds the rows, and gives their number.
     *
     * @param fresh whether this transaction has made or emptied the table, so that the rows need no later vacuum
     */
    long append(boolean fresh) {
        if (fields.isEmpty()) {
            return session.execute("INSERT INTO " + table + " SELECT FROM generate_series(1, " + rows.count() + ")");
        }
        if (fields.entrySet().stream().allMatch(pair -> pair.getValue().type().equals(sent(pair.getKey())))) {
            copyInto(table, fresh);
            return rows.count();
        }
        return session.execute(insertion(receive()));
    }

    /**
     * Updates in place, so that rows keep their ids and whatever refers to them. Gives the growth in rows.
     *
     * @param latest see {@link Operation.Upsert}
     * @param collapses whether stored rows that share a matched key become one
     */
    long merge(List<String> key, @Nullable String latest, boolean collapses) {
        String source = receive();
        StringJoiner same = new StringJoiner(" AND ");
        StringJoiner keys = new StringJoiner(", ");
        StringJoiner changes = new StringJoiner(", ");
        StringJoiner before = new StringJoiner(", ", "CAST(ROW(", ") AS record)");
        StringJoiner after = new StringJoiner(", ", "CAST(ROW(", ") AS record)");
        for (PostgresColumn field : fields.values()) {
            if (key.contains(field.column().name())) {
                keys.add("stored." + field.sql());
                same.add("stored." + field.sql() + " = added." + field.sql());
            } else {
                changes.add(field.sql() + " = added." + field.sql());
                before.add("CAST(stored." + field.sql() + " AS " + field.type() + ")");
                after.add("added." + field.sql());
            }
        }
        // A row that stays the same is not written again. This operator compares bytes, and so suits every type.
        String differs = " AND " + before + " *<> " + after;
        session.execute("ANALYZE " + ARRIVALS);
        for (PostgresColumn field : fields.values()) {
            if (field.column().name().equals(latest)) {
                session.execute("DELETE FROM " + ARRIVALS + " WHERE ctid = ANY (ARRAY(SELECT added.\"#place\" FROM "
                        + source.replaceFirst("SELECT ", "SELECT ctid AS \"#place\", ") + " JOIN " + table
                        + " stored ON " + same
                        + " WHERE " + Operation.Upsert.isLater("stored." + field.sql(), "added." + field.sql()) + "))");
            }
        }
        long removed = collapses
                ? session.execute("DELETE FROM " + table
                        + " WHERE ctid = ANY (ARRAY(SELECT place FROM (SELECT stored.ctid AS place,"
                        + " row_number() OVER (PARTITION BY " + keys + ") AS turn FROM " + table + " stored JOIN "
                        + source + " ON " + same
                        + ") matched WHERE turn > 1))")
                : 0;
        if (changes.length() > 0) {
            session.execute(
                    "UPDATE " + table + " stored SET " + changes + " FROM " + source + " WHERE " + same + differs);
        }
        return session.execute(
                        insertion(source) + " WHERE NOT EXISTS (SELECT FROM " + table + " stored WHERE " + same + ")")
                - removed;
    }

    /** Removes the stored rows that agree with one of these, and gives their number. */
    long delete() {
        session.execute("DROP TABLE IF EXISTS " + ARRIVALS);
        String source = receive();
        session.execute("ANALYZE " + ARRIVALS);
        return session.execute("DELETE FROM " + table + " stored USING " + source + " WHERE "
                + fields.values().stream()
                        .map(field -> "stored." + field.sql() + " = added." + field.sql())
                        .collect(joining(" AND ")));
    }

    private String insertion(String source) {
        return "INSERT INTO " + table + " (" + names() + ") OVERRIDING SYSTEM VALUE SELECT * FROM " + source;
    }

    /** Fills the temporary table, and gives its rows in the table's types, as {@code added}. */
    private String receive() {
        StringJoiner definitions = new StringJoiner(", ");
        StringJoiner converted = new StringJoiner(", ");
        fields.forEach((column, field) -> {
            definitions.add(field.sql() + " " + sent(column));
            converted.add(field.convert(field.sql(), sent(column)) + " AS " + field.sql());
        });
        session.execute("CREATE TEMPORARY TABLE " + ARRIVALS + " (" + definitions + ") ON COMMIT DROP");
        copyInto(ARRIVALS, false);
        fields.forEach((column, field) -> refuseDamage(session, ARRIVALS, field, sent(column)));
        return "(SELECT " + converted + " FROM " + ARRIVALS + ") added";
    }

    /** Stops the load if a column of a table holds a value that would change on its way into the field's type. */
    static void refuseDamage(Session session, String table, PostgresColumn field, String from) {
        String damaged = field.damage(field.sql(), from)
                .map(test -> session.value("SELECT left(CAST(" + field.sql() + " AS text), 80) FROM " + table
                        + " WHERE " + test + " LIMIT 1"))
                .orElse("");
        if (!damaged.isEmpty()) {
            throw DecantException.badData(
                    session.address.place(),
                    "column " + field.name() + " as " + field.type() + " cannot hold the value '" + damaged
                            + "' exactly",
                    "give the column a wider type, with ALTER TABLE or with --types and --rebuild; or fit the value with --sql");
        }
    }

    private void copyInto(String receiver, boolean freeze) {
        StringJoiner select = new StringJoiner(", ", "SELECT ", from());
        fields.forEach((column, field) -> select.add(value(column, field)));
        String statement = "COPY " + receiver + " (" + names() + ") FROM STDIN (FORMAT binary, FREEZE " + freeze + ")";
        BinaryCopy.run(session, statement, duck, select.toString(), List.copyOf(fields.keySet()));
    }

    private String from() {
        return " FROM " + Sql.readParquet(rows.files());
    }

    private String names() {
        return fields.values().stream().map(PostgresColumn::sql).collect(joining(", "));
    }

    private static String sent(Column column) {
        return PostgresColumn.typeFor(BinaryCopy.carrier(column.type()));
    }

    private String value(Column column, PostgresColumn field) {
        String name = Sql.name(column.name());
        if (!column.filled()
                && column.type().kind() == Kind.TEXT
                && !field.type().matches("text|character.*")) {
            return "CAST(NULL AS text)";
        }
        if (rows.schema().equals(Staged.REJECTS)
                && column.type().kind() == Kind.TEXT
                && table.endsWith("__rejects\"")) {
            return "replace(" + name + ", chr(0), '␀')";
        }
        if (BinaryCopy.carrier(column.type()).equals(column.type())) {
            return name;
        }
        if (column.type().isNested()) {
            return NestedWidening.value(name, column.type(), BinaryCopy.carrier(column.type()));
        }
        return switch (PostgresColumn.typeFor(column.type())) {
            case "bytea" -> "'\\x' || hex(" + name + ")";

            default -> "CAST(" + name + " AS text)";
        };
    }
}
