package dev.decant.chart;

import dev.decant.duck.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.output.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A result as the view {@code marks}, with a row for each value to draw: {@code n} (its row's place in the result),
 * {@code series} (an index into the names), {@code x}, {@code x_text}, {@code y} and {@code y_text}.
 */
record Marks(List<String> seriesNames) {
    static final String VIEW = "\"chart marks\"";

    /** More colours than this cannot be told apart. */
    private static final int MAX_SERIES = 12;

    private static final String ROWS = "\"chart rows\"";

    /** Runs the query once, as it may be slow or give other rows the next time. */
    static Marks create(DuckDb duck, String query, Roles roles) {
        StringJoiner kept = new StringJoiner(", ");
        ResultColumn split = roles.series();
        kept.add((split == null ? "NULL::VARCHAR" : split.text()) + " AS part");
        kept.add(cells(roles.x(), "x", !roles.histogram()));
        for (int index = 0; index < roles.values().size(); index++) {
            kept.add(cells(roles.values().get(index), "y" + index, !roles.histogram()));
        }
        duck.execute("CREATE OR REPLACE TEMP TABLE " + ROWS + " AS SELECT " + kept + " FROM (" + query + "\n)");

        List<String> names = new ArrayList<>();
        StringJoiner marks = new StringJoiner(" UNION ALL ");
        for (Part part : parts(duck, roles)) {
            for (int index = 0; index < roles.values().size(); index++) {
                String value = "y" + index;
                marks.add(String.format(
                        Locale.ROOT,
                        "SELECT rowid AS n, %d AS series, %s AS x, x_text, %s AS y, %3$s_text AS y_text FROM %s WHERE %s",
                        names.size(),
                        roles.histogram() ? value : "x",
                        value,
                        ROWS,
                        part.condition()));
                String column = roles.values().get(index).name();
                names.add(
                        split == null
                                ? column
                                : roles.values().size() == 1 ? part.name() : part.name() + ": " + column);
            }
        }
        duck.execute("CREATE OR REPLACE TEMP VIEW " + VIEW + " AS " + marks);
        return new Marks(names);
    }

    private record Part(String name, String condition) {}

    private static List<Part> parts(DuckDb duck, Roles roles) {
        List<Part> parts = duck.list(
                "SELECT coalesce(part, 'NULL'), min(rowid) FROM " + ROWS + " GROUP BY part ORDER BY 2 LIMIT "
                        + (MAX_SERIES + 1),
                row -> new Part(
                        row.getString(1),
                        "part IS NOT DISTINCT FROM (SELECT part FROM " + ROWS + " WHERE rowid = " + row.getLong(2)
                                + ")"));
        if (parts.size() * roles.values().size() > MAX_SERIES) {
            ResultColumn split = roles.series();
            throw DecantException.usage(
                    (split == null ? "the result's columns" : "the values of " + split.name()) + " make more than "
                            + MAX_SERIES + " series, too many to tell apart",
                    split == null ? "choose some with --y" : "keep fewer in the query, or name only --x and --y");
        }
        return parts.isEmpty() || roles.series() == null ? List.of(new Part("", "true")) : parts;
    }

    private static String cells(ResultColumn column, String name, boolean spelled) {
        return Scale.of(column).position(column) + " AS " + name + ", " + (spelled ? column.text() : "NULL::VARCHAR")
                + " AS " + name + "_text";
    }
}
