package dev.decant.googlesql;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.Widening;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A wildcard table, as the union of the tables that it matches. */
public final class Wildcards {
    static final String SUFFIX = "_TABLE_SUFFIX";

    private Wildcards() {}

    /** Creates the view for a wildcard, over the views of the known tables. */
    public static void define(DuckDb duck, TableName wildcard, List<StoredTable> known, Place place) {
        Map<TableName, StoredTable> tables = new TreeMap<>();
        known.stream()
                .filter(table -> wildcard.covers(table.name()) && !table.parts().isEmpty())
                .forEach(table -> tables.put(table.name(), table));
        if (tables.isEmpty()) {
            throw DecantException.usage(
                    place, "no table matches " + wildcard, "load them first; decant status lists the tables");
        }
        duck.execute("CREATE OR REPLACE VIEW " + wildcard.quoted() + " AS "
                + union(List.copyOf(tables.values()), wildcard.name().length() - 1));
    }

    private static String union(List<StoredTable> tables, int prefixLength) {
        // As in BigQuery the newest table leads, which among dated names is the last.
        Map<String, Column> columns = new LinkedHashMap<>();
        for (int index = tables.size() - 1; index >= 0; index--) {
            for (Column column : tables.get(index).schema().columns()) {
                columns.merge(column.name(), column, Wildcards::leading);
            }
        }
        StringJoiner union = new StringJoiner("\nUNION ALL ", "(", ")");
        for (StoredTable table : tables) {
            Map<String, Column> own = new LinkedHashMap<>();
            table.schema().columns().forEach(column -> own.put(column.name(), column));
            StringJoiner select =
                    new StringJoiner(", ", "SELECT ", " FROM " + table.name().quoted());
            for (Column column : columns.values()) {
                Column held = own.get(column.name());
                String value = held == null ? "NULL" : value(held, column.type(), table);
                select.add(value + " AS " + Sql.name(column.name()));
            }
            union.add(select.add(Sql.literal(table.name().name().substring(prefixLength)) + " AS " + SUFFIX)
                    .toString());
        }
        return union.toString();
    }

    /** Of two types of number, the one with more places after the point leads. */
    private static Column leading(Column newer, Column older) {
        boolean areNumbers =
                newer.type().isNumber() && older.filled() && older.type().isNumber();
        return !newer.filled() || (areNumbers && places(older.type()) > places(newer.type())) ? older : newer;
    }

    private static int places(ColumnType type) {
        return type.equals(ColumnType.DOUBLE) ? Integer.MAX_VALUE : type.equals(ColumnType.BIGINT) ? -1 : type.scale();
    }

    /** A column of another type fails the query only if it is read, rather than turn the others into text. */
    private static String value(Column column, ColumnType wanted, StoredTable table) {
        ColumnType type = column.type();
        if (wanted.isNumber() && type.isNumber() && !type.equals(wanted)) {
            Widening widening = new Widening(column.name(), type, wanted);
            String rounding = "column " + column.name() + " is " + wanted
                    + " in another table of the wildcard, which would round a value of " + table.name();
            return "CASE WHEN " + widening.damages() + " THEN error(" + Sql.literal(rounding) + ") ELSE "
                    + widening.value() + " END";
        }
        if (type.equals(wanted)) {
            return Sql.name(column.name());
        }
        String problem = "column " + column.name() + " is " + type + " in " + table.name() + ", and " + wanted
                + " in a later table of the wildcard";
        return column.filled()
                ? "CASE WHEN " + Sql.name(column.name()) + " IS NOT NULL THEN error(" + Sql.literal(problem) + ") END"
                : "NULL";
    }
}
