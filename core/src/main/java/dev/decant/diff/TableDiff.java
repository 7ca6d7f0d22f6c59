package dev.decant.diff;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.OptionColumns;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.parquet.PartDifference;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import dev.decant.warehouse.PartChanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The rows that differ between two versions of a table. It decodes only the row groups that one of them lacks. A
 * column that a version lacks is null there, and a row that occurs several times counts as often.
 */
public final class TableDiff {
    /** How many times more a row occurs in the later version than in the earlier. */
    private static final String SURPLUS = "surplus";

    private final DuckDb duck;
    private final List<ColumnPair> columns;

    /** The columns have the names c0, c1 and so on here, so that none can clash with those that are added. */
    private final List<String> aliases = new ArrayList<>();

    private final List<String> keyAliases = new ArrayList<>();

    /** Rows; with no key, none count as changed. */
    public record Counts(long added, long changed, long removed) {}

    /**
     * Finds the differences, and keeps them in the DuckDB.
     *
     * @param key the columns, as the user spelled them, by which a removed and an added row are one changed row
     */
    public TableDiff(DuckDb duck, PartChanges changes, List<String> key) throws IOException {
        this.duck = duck;
        Schema before = changes.before().schema();
        Schema after = changes.after().schema();
        columns = ColumnPair.allOf(before, after);
        columns.forEach(column -> aliases.add("c" + aliases.size()));
        List<String> names = columns.stream().map(ColumnPair::name).toList();
        for (String name : OptionColumns.find(after.columns().isEmpty() ? before : after, "--key", key)) {
            keyAliases.add(aliases.get(names.indexOf(name)));
        }
        if (!columns.isEmpty()) {
            PartDifference difference = before.hasColumnsOf(after)
                    ? PartDifference.of(changes.removed(), changes.added())
                    : PartDifference.whole(changes.removed(), changes.added());
            compare(rowsOf(difference.removed(), before), rowsOf(difference.added(), after));
        }
        if (!key.isEmpty()) {
            requireUniqueKeys(changes.after().name(), key);
        }
    }

    public Counts counts() {
        if (columns.isEmpty()) {
            return new Counts(0, 0, 0);
        }
        Map<String, Long> rows = new HashMap<>();
        duck.list(
                        "SELECT change, sum(abs(" + SURPLUS + ")) FROM " + labelled() + " GROUP BY change",
                        row -> Map.entry(row.getString(1), row.getLong(2)))
                .forEach(count -> rows.put(count.getKey(), count.getValue()));
        return new Counts(
                rows.getOrDefault("added", 0L), rows.getOrDefault("after", 0L), rows.getOrDefault("removed", 0L));
    }

    /** A query for the rows, each behind a column that says added, removed, or for a changed one before and after. */
    public String rows() {
        String label = "change";
        while (columns.stream().map(ColumnPair::name).anyMatch(label::equalsIgnoreCase)) {
            label = "_" + label;
        }
        if (columns.isEmpty()) {
            return "SELECT '' AS change LIMIT 0";
        }
        StringJoiner select = new StringJoiner(", ", "SELECT ", "").add("d.change AS " + Sql.name(label));
        for (int index = 0; index < columns.size(); index++) {
            select.add("d." + aliases.get(index) + " AS "
                    + Sql.name(columns.get(index).name()));
        }
        String order = (keyAliases.isEmpty() ? aliases : keyAliases)
                .stream().map(alias -> "d." + alias).collect(joining(", "));
        return select + " FROM (SELECT *, unnest(range(abs(" + SURPLUS + "))) FROM " + labelled() + ") AS d ORDER BY "
                + order + ", d." + SURPLUS;
    }

    private void compare(String before, String after) {
        StringJoiner earlier = new StringJoiner(", ", "SELECT ", ", -1 AS side FROM " + before);
        StringJoiner later = new StringJoiner(", ", "SELECT ", ", 1 FROM " + after);
        for (int index = 0; index < columns.size(); index++) {
            ColumnPair column = columns.get(index);
            ColumnType type = column.commonType(duck, before, after);
            earlier.add(column.value(column.before(), type) + " AS " + aliases.get(index));
            later.add(column.value(column.after(), type));
        }
        String all = String.join(", ", aliases);
        duck.execute("CREATE TABLE differences AS SELECT " + all + ", sum(side)::BIGINT AS " + SURPLUS + " FROM ("
                + earlier + " UNION ALL " + later + ") GROUP BY " + all + " HAVING sum(side) <> 0");
    }

    private String labelled() {
        String change = "if(" + SURPLUS + " > 0, 'added', 'removed')";
        if (!keyAliases.isEmpty()) {
            change = "if(count(*) OVER (PARTITION BY " + String.join(", ", keyAliases) + ") = 1, " + change + ", if("
                    + SURPLUS + " > 0, 'after', 'before'))";
        }
        return "(SELECT *, " + change + " AS change FROM differences)";
    }

    private void requireUniqueKeys(TableName table, List<String> key) {
        String values = keyAliases.stream()
                .map(alias -> "coalesce(" + alias + "::VARCHAR, 'null')")
                .collect(joining(" || ', ' || "));
        List<String> shared = duck.list(
                "SELECT " + values + " FROM differences GROUP BY " + String.join(", ", keyAliases) + ", " + SURPLUS
                        + " > 0 HAVING sum(abs(" + SURPLUS + ")) > 1 ORDER BY 1 LIMIT 1",
                row -> row.getString(1));
        if (!shared.isEmpty()) {
            throw DecantException.usage(
                    Place.of(table.toString()),
                    "--key " + String.join(",", key) + " does not identify a row: several that differ have "
                            + shared.get(0),
                    "name more columns, or leave --key out to compare whole rows");
        }
    }

    private static String rowsOf(List<PartDifference.Range> ranges, Schema schema) {
        if (!ranges.isEmpty()) {
            return "(" + PartDifference.select(ranges, schema) + ")";
        }
        return schema.columns().isEmpty() ? "(SELECT 1 LIMIT 0)" : "(" + Sql.noRows(schema) + ")";
    }
}
