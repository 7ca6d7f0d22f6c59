package dev.decant.destination;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Precision;
import java.nio.file.Path;
import java.util.List;

/** A column's change of type in SQL. DuckDB's casts round in silence, so each comes with a test of what it would lose. */
public record Widening(String column, ColumnType from, ColumnType to) {

    /** The value in its new type. Numbers go by way of their digits, which is what must stay the same. */
    public String value() {
        return NestedWidening.value(Sql.name(column), from, to);
    }

    static String scalarValue(String name, ColumnType from, ColumnType to) {
        return from.isTemporal() || from.equals(ColumnType.BIGINT)
                ? "TRY_CAST(" + name + " AS " + to.sql() + ")"
                : byDigits(name, to);
    }

    /** True of the values that {@link #value()} would change. */
    public String damages() {
        return NestedWidening.damages(Sql.name(column), from, to);
    }

    static String scalarDamages(String name, ColumnType from, ColumnType to) {
        if (to.equals(ColumnType.TEXT)) {
            return "false";
        } else if (from.equals(ColumnType.BIGINT) && to.equals(ColumnType.DOUBLE)) {
            return "NOT " + Precision.fitsDouble(name);
        }
        return from.isTemporal() || from.equals(ColumnType.BIGINT)
                ? name + " IS NOT NULL AND " + scalarValue(name, from, to) + " IS NULL"
                : name + " IS DISTINCT FROM " + byDigits(scalarValue(name, from, to), from);
    }

    /** Throws the {@link #refusal} of the first value in the files that it would change. */
    public void requireLossless(TableName table, List<Path> files, DuckDb duck) {
        List<String> damaged = duck.list(
                "SELECT CAST(" + Sql.name(column) + " AS VARCHAR) FROM " + Sql.readParquet(files) + " WHERE "
                        + damages() + " LIMIT 1",
                row -> row.getString(1));
        if (!damaged.isEmpty()) {
            throw refusal(table, damaged.get(0));
        }
    }

    /** The error for a stored or added value that {@link #damages()} is true of. */
    public DecantException refusal(TableName table, String value) {
        return DecantException.badData(
                Place.of(table.toString()),
                "column " + column + " would have to change from " + from + " to " + to
                        + ", which cannot hold its value " + value + " exactly",
                to.isNested()
                        ? "keep its values as they are with --types " + column + "=json"
                        : "declare a type that holds all its values, such as --types '" + column
                                + "=decimal(38,9)' with --rebuild, or keep them with --types " + column + "=text");
    }

    private static String byDigits(String value, ColumnType type) {
        return "TRY_CAST(CAST(" + value + " AS VARCHAR) AS " + type.sql() + ")";
    }
}
