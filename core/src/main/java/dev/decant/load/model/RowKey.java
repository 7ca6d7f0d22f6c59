package dev.decant.load.model;

import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The value of a model's column on which a row of a table bears.
 *
 * @param sql over the table's columns, as {@link Expression} writes it
 */
public record RowKey(String sql) {
    private static final String NAME = "\"([^\"]+)\"";
    private static final Pattern COLUMN = Pattern.compile(NAME);

    /** A column's day, or the start of its hour, month or the like, perhaps between casts to dates or times. */
    private static final Pattern PERIOD = Pattern.compile("(?i)(?:CAST\\()*"
            + "(?:\"date_?trunc\"\\(CAST\\('(hour|day|week|month|quarter|year)' AS VARCHAR\\), )?(?:CAST\\()*" + NAME
            + "(?: AS (?:DATE|TIMESTAMP|TIMESTAMP WITH TIME ZONE)\\)|\\))+");

    /** A row in which it cannot be computed is one that the query filters out first, or fails on itself. */
    String guarded() {
        return COLUMN.matcher(sql).matches() ? sql : "try(" + sql + ")";
    }

    /**
     * For a key that rounds a time down, bounds that time by the key's lowest and highest value. Unlike a test of the
     * key, that lets DuckDB skip row groups.
     */
    Optional<String> timeBetween(String lowest, String highest, Schema schema) {
        Matcher period = PERIOD.matcher(sql);
        Set<ColumnType> times = Set.of(ColumnType.DATE, ColumnType.TIMESTAMP, ColumnType.TIMESTAMPTZ);
        return (period.matches() ? schema.find(period.group(2)) : Optional.<Column>empty())
                .filter(column -> times.contains(column.type()))
                .map(column -> {
                    String type = column.type().sql();
                    String length = period.group(1) == null ? "" : " + INTERVAL 1 " + period.group(1);
                    return Sql.name(column.name()) + " BETWEEN CAST(" + lowest + " AS " + type + ") AND CAST(" + highest
                            + length + " + INTERVAL 1 DAY AS " + type + ")";
                });
    }
}
