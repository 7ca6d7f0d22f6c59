package dev.decant.load.verify;

import dev.decant.destination.NestedWidening;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.CommonType;
import org.jspecify.annotations.Nullable;

/** A column of the source and its like in the table, as SQL for two values of one type that are equal if the cells are. */
record ColumnPair(String name, String source, String table) {
    /**
     * A column that the table lacks counts as null there.
     *
     * @param respellsJson whether the table may keep JSON in a spacing and an order of keys of its own
     */
    static ColumnPair of(Column source, @Nullable Column stored, boolean respellsJson) {
        String name = Sql.name(source.name());
        ColumnType from = source.type();
        if (stored == null) {
            return new ColumnPair(source.name(), spelled(name, from), "NULL::VARCHAR");
        }
        ColumnType to = stored.type();
        if (to.contains(ColumnType.Kind.JSON) && (respellsJson || !from.equals(to))) {
            return new ColumnPair(source.name(), leaves(name), leaves(name));
        }
        if (from.equals(to)) {
            String value = hashesApart(from) ? name : spelled(name, from);
            return new ColumnPair(source.name(), value, value);
        }
        if (from.isNested() || to.isNested()) {
            boolean widens = from.isNested() && to.equals(CommonType.of(to, from));
            return new ColumnPair(
                    source.name(),
                    spelled(widens ? NestedWidening.value(name, from, to) : name, from),
                    spelled(name, to));
        }
        if (from.equals(ColumnType.TEXT) && to.kind() == ColumnType.Kind.BLOB) {
            // PostgreSQL has read the text as bytes in hexadecimal, if it is written so.
            return new ColumnPair(
                    source.name(),
                    "lower(if(prefix(%1$s, '\\x'), substr(%1$s, 3), hex(%1$s)))".formatted(name),
                    "lower(hex(" + name + "))");
        }
        // A cast that rounds must not make two values agree.
        String cast = from.isNumber() && to.isNumber() ? "::VARCHAR AS " : " AS ";
        String converted = "TRY_CAST(" + name + cast + to.sql() + ")";
        return new ColumnPair(
                source.name(),
                "CASE WHEN TRY_CAST(" + converted + cast + from.sql() + ") = " + name + " THEN " + converted
                        + "::VARCHAR ELSE " + name + "::VARCHAR END",
                name + "::VARCHAR");
    }

    /** DuckDB gives one hash to an empty list and none, to 0 and -1 in 128 bits, and to a month and 30 days. */
    private static boolean hashesApart(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN, BIGINT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, TEXT, JSON, BLOB -> true;
            case DECIMAL -> !type.isBytes();
            default -> false;
        };
    }

    private static String spelled(String value, ColumnType type) {
        return (type.isNested() ? "to_json(" + value + ")" : value) + "::VARCHAR";
    }

    /** Each scalar and empty container of a value, after its path, in the order of the paths. */
    private static String leaves(String name) {
        return "(SELECT string_agg(node.fullkey || '=' || node.value::VARCHAR, ', ' ORDER BY node.fullkey, node.value::VARCHAR) FROM json_tree(to_json(compared."
                + name
                + ")) AS node(key, value, type, atom, id, parent, fullkey, path) WHERE node.type NOT IN ('OBJECT', 'ARRAY') OR node.value::VARCHAR IN ('{}', '[]'))";
    }
}
