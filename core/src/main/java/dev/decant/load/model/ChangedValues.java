package dev.decant.load.model;

import dev.decant.destination.StoredTable;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.parquet.PartDifference;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.Schema;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The values of a model's column whose rows have changed. They gather in a temporary table of one DuckDB. */
public final class ChangedValues {
    private static final String TABLE = "temp.\"#changed\"";

    /** Up to so many values are written into a query, where DuckDB can skip row groups by them. */
    private static final int MOST_LISTED = 500;

    /** To compare more rows than this, if they are most of their table, takes longer than a full run. */
    private static final long MOST_COMPARED = 1_000_000;

    /** Those whose values are the same when they are equal, and survive being written as text. */
    private static final Set<Kind> KEY_TYPES = EnumSet.of(
            Kind.BOOLEAN,
            Kind.BIGINT,
            Kind.UBIGINT,
            Kind.DECIMAL,
            Kind.DATE,
            Kind.TIME,
            Kind.TIMESTAMP,
            Kind.TIMESTAMPTZ,
            Kind.TIMESTAMP_NS,
            Kind.TEXT,
            Kind.UUID);

    private final DuckDb duck;
    private final ColumnType type;
    private final long count;
    private final boolean hasNull;

    /** In order, as literals: all that are not null, or if those are many, the lowest and the highest. */
    private final List<String> listed;

    private final boolean listsAll;

    /**
     * The rows of one table that may have changed.
     *
     * @param columns those that the query may read
     */
    public record TableChange(StoredTable table, PartDifference difference, List<Column> columns) {}

    private ChangedValues(DuckDb duck, ColumnType type) {
        this.duck = duck;
        this.type = type;
        List<Optional<String>> first = textsOf("FROM " + TABLE + " ORDER BY value NULLS FIRST LIMIT " + MOST_LISTED);
        hasNull = first.contains(Optional.<String>empty());
        listsAll = first.size() < MOST_LISTED;
        count = listsAll ? first.size() : duck.count("SELECT count(*) FROM " + TABLE);
        listed = (listsAll ? first : textsOf("SELECT unnest([min(value), max(value)]) AS value FROM " + TABLE))
                .stream()
                        .flatMap(Optional::stream)
                        .map(text -> "CAST(" + Sql.literal(text) + " AS " + type.sql() + ")")
                        .toList();
    }

    /** Refuses a column whose values cannot be listed exactly. */
    public static void requireFit(Column column) throws FullRunNeeded {
        if (!KEY_TYPES.contains(column.type().kind())) {
            throw new FullRunNeeded(
                    column.name() + " has the type " + column.type() + ", which cannot be matched exactly");
        }
    }

    /** Finds them, for the model's column. */
    public static ChangedValues find(DuckDb duck, ModelPlan plan, Column column, List<TableChange> changes)
            throws FullRunNeeded {
        ColumnType type = column.type();
        StringJoiner values =
                new StringJoiner(" UNION ALL ").add("SELECT NULL::" + type.sql() + " AS value WHERE false");
        for (TableChange change : changes) {
            if (change.difference.isEmpty()) {
                continue;
            }
            String rows = "(" + changedRows(change, plan.dependsOnOrder()) + ")";
            // A table of names that is loaded anew every night seldom has other rows.
            if (plan.reaches(change.table.name())
                    || duck.count("SELECT count(*) FROM (FROM " + rows + " LIMIT 1)") > 0) {
                List<String> keys = plan.keysOf(change.table.name()).stream()
                        .map(key -> "CAST(" + key.guarded() + " AS " + type.sql() + ")")
                        .toList();
                String each = keys.size() == 1 ? keys.get(0) : "unnest([" + String.join(", ", keys) + "])";
                values.add("SELECT " + each + " FROM " + rows);
            }
        }
        duck.execute("CREATE TEMP TABLE " + TABLE + " AS SELECT DISTINCT value FROM (" + values + ")");
        return new ChangedValues(duck, type);
    }

    public long count() {
        return count;
    }

    public boolean hasNull() {
        return hasNull;
    }

    /** A query for them, as a column of that name. */
    public String select(String name) {
        return "SELECT value AS " + Sql.name(name) + " FROM " + TABLE;
    }

    /** A condition that is true if a value is one of them, and otherwise false or null. */
    public String contain(String value) {
        return orNull(
                value,
                listsAll
                        ? value + " IN (" + String.join(", ", listed) + ")"
                        : value + " BETWEEN " + lowest() + " AND " + highest() + " AND " + value + " IN (FROM " + TABLE
                                + ")");
    }

    /** The same for the rows of a table that bear on any of them. */
    public String concern(List<RowKey> keys, Schema schema) {
        StringJoiner any = new StringJoiner(" OR ");
        for (RowKey key : keys) {
            Optional<String> bounds =
                    hasNull || !type.isTemporal() ? Optional.empty() : key.timeBetween(lowest(), highest(), schema);
            any.add(bounds.map(time -> time + " AND ").orElse("") + contain(key.guarded()));
        }
        return any.toString();
    }

    /** A condition that is true if a value sorts after the first of them, when they hold no null. */
    public String precede(String value, ModelPlan.Sort sort) {
        return "(" + value + (sort.isAscending() ? " > " + lowest() : " < " + highest())
                + (sort.hasNullsFirst() ? "" : " OR " + value + " IS NULL") + ")";
    }

    private String lowest() {
        return listed.get(0);
    }

    private String highest() {
        return listed.get(listed.size() - 1);
    }

    private String orNull(String value, String condition) {
        String isNull = value + " IS NULL";
        return "(" + (listed.isEmpty() ? isNull : hasNull ? condition + " OR " + isNull : condition) + ")";
    }

    private List<Optional<String>> textsOf(String query) {
        return duck.list("SELECT value::VARCHAR FROM (" + query + ")", row -> Optional.ofNullable(row.getString(1)));
    }

    /** A row that was only written again has not changed, unless its place among the others counts. */
    private static String changedRows(TableChange change, boolean orderCounts) throws FullRunNeeded {
        Schema schema = change.table.schema();
        List<PartDifference.Range> removed = change.difference.removed();
        List<PartDifference.Range> added = change.difference.added();
        if (removed.isEmpty() || added.isEmpty() || orderCounts) {
            return PartDifference.select(
                    Stream.concat(removed.stream(), added.stream()).toList(), schema);
        }
        long rows = PartDifference.rowsIn(removed) + PartDifference.rowsIn(added);
        if (rows > MOST_COMPARED && rows > change.table.rows()) {
            throw new FullRunNeeded("most of " + change.table.name() + " was written anew");
        }
        String names = Sql.names(change.columns.stream().map(Column::name).toList());
        StringJoiner groups = new StringJoiner(", ").add(names);
        for (Column column : change.columns) {
            // DuckDB groups 0.0 with -0.0, and a month with 30 days.
            String name = Sql.name(column.name());
            if (column.type().kind() == Kind.DOUBLE || column.type().kind() == Kind.FLOAT) {
                groups.add("signbit(" + name + ")");
            } else if (!KEY_TYPES.contains(column.type().kind())) {
                groups.add(name + "::VARCHAR");
            }
        }
        return "SELECT " + names + " FROM (SELECT " + names + ", -1 AS \"#side\" FROM ("
                + PartDifference.select(removed, schema) + ") UNION ALL SELECT " + names + ", 1 FROM ("
                + PartDifference.select(added, schema) + ")) GROUP BY " + groups + " HAVING sum(\"#side\") <> 0";
    }
}
