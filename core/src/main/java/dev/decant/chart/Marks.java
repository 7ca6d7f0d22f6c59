package dev.decant.chart;

import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.output.ResultColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A result, kept in a table and divided into series. The query runs once, as it may be slow or give other rows the next
 * time. Values keep their own types, and are spelled only if they are drawn.
 */
record Marks(Track x, List<Track> series) {
    static final String ROWS = "\"chart rows\"";

    /** More colours than this cannot be told apart. */
    static final int MAX_SERIES = 12;

    /** The values of one column of {@link #ROWS}, in the rows that meet a condition. */
    record Track(String name, ResultColumn column, String condition) {
        /** SQL for a table of those that have a place, as {@code v}. */
        String values() {
            return "(SELECT * FROM (SELECT " + value() + " AS v FROM " + ROWS + " WHERE " + condition
                    + ") WHERE v IS NOT NULL)";
        }

        /** SQL for a number in the type of {@link #values()}. */
        String literal(BigDecimal number) {
            return "'" + number.toPlainString() + "'::" + (Scale.of(column) == Scale.TIME ? "DOUBLE" : column.type());
        }

        private String value() {
            return Scale.of(column).position(column);
        }

        private String place(BigDecimal origin) {
            return "(" + value() + (origin.signum() == 0 ? "" : " - " + literal(origin)) + ")::DOUBLE";
        }
    }

    private record Part(String name, String condition) {}

    static Marks create(DuckDb duck, String query, Roles roles) {
        ResultColumn split = roles.series();
        List<ResultColumn> kept = new ArrayList<>();
        StringJoiner cells = new StringJoiner(", ");
        for (ResultColumn column : roles.drawn()) {
            kept.add(new ResultColumn(kept.size() + 1, column.name(), column.type()));
            cells.add("#" + column.position() + " AS c" + kept.size());
        }
        cells.add((split == null ? "NULL::BOOLEAN" : split.text()) + " AS part");
        duck.execute("CREATE OR REPLACE TEMP TABLE " + ROWS + " AS SELECT " + cells + " FROM (\n" + query + "\n)");

        List<Part> parts = split == null ? List.of() : parts(duck);
        if (Math.max(1, parts.size()) * roles.values().size() > MAX_SERIES) {
            throw tooManySeries(
                    split == null ? "the result's columns" : "the values of " + split.name(),
                    split == null ? "choose some with --y" : "keep fewer in the query, or name only --x and --y");
        }
        List<Track> series = new ArrayList<>();
        for (Part part : parts.isEmpty() ? List.of(new Part("", "true")) : parts) {
            for (ResultColumn value : kept.subList(1, kept.size())) {
                String name = split == null
                        ? value.name()
                        : roles.values().size() == 1 ? part.name() : part.name() + ": " + value.name();
                series.add(new Track(name, value, part.condition()));
            }
        }
        return new Marks(new Track("", kept.get(0), "true"), series);
    }

    /**
     * SQL for a table with a row for each value to draw: {@code n} (its row's place in the result), {@code series} (an
     * index), {@code x} and {@code y} (counted from their origins), {@code x_text} and {@code y_text}.
     *
     * @param filter a condition on {@code rowid}, which is {@code n}
     */
    String placed(BigDecimal xOrigin, BigDecimal yOrigin, String filter) {
        StringJoiner marks = new StringJoiner(" UNION ALL ", "(", ")");
        for (int index = 0; index < series.size(); index++) {
            Track y = series.get(index);
            marks.add("SELECT rowid AS n, " + index + " AS series, " + x.place(xOrigin) + " AS x, " + y.place(yOrigin)
                    + " AS y, " + x.column().text() + " AS x_text, "
                    + y.column().text() + " AS y_text FROM " + ROWS
                    + " WHERE " + y.condition() + " AND " + filter);
        }
        return marks.toString();
    }

    static DecantException tooManySeries(String source, String remedy) {
        return DecantException.usage(
                source + " make more than " + MAX_SERIES + " series, too many to tell apart", remedy);
    }

    private static List<Part> parts(DuckDb duck) {
        return duck.list(
                "SELECT part, min(rowid) FROM " + ROWS + " GROUP BY part ORDER BY 2 LIMIT " + (MAX_SERIES + 1),
                row -> row.getString(1) == null
                        ? new Part("NULL", "part IS NULL")
                        : new Part(
                                row.getString(1),
                                "part = (SELECT part FROM " + ROWS + " WHERE rowid = " + row.getLong(2) + ")"));
    }
}
