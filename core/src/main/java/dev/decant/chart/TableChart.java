package dev.decant.chart;

import static dev.decant.chart.ChartJson.array;
import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.DuckDb;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.ObjectBuilder;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.ResultColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A result's rows, or one block of them if there are many.
 *
 * @param offset how many rows come before the block
 */
record TableChart(String title, List<ResultColumn> columns, List<Row> rows, long offset, long total, List<String> notes)
        implements Chart {
    /** The page's script asks for blocks of this size. */
    private static final int BLOCK_ROWS = 1_000;

    /** For a reader who cannot ask for more. */
    private static final int FIXED_ROWS = 10_000;

    private static final String FIRST_ROWS = "\"table rows\"";

    /**
     * One row.
     *
     * @param ranks each cell's place in its column's order, so that a page sorts every type as SQL does; none in a block
     */
    record Row(List<@Nullable String> cells, List<Long> ranks) {}

    static TableChart read(DuckDb duck, String query, ChartOptions options, Viewport viewport) {
        String title = Objects.requireNonNullElse(options.title, "rows");
        List<ResultColumn> columns = Roles.shown(ResultColumn.allOf(duck, query), options);
        String all = "(\n" + query + "\n)";
        int most = viewport.canMove() ? BLOCK_ROWS : FIXED_ROWS;
        duck.execute("CREATE OR REPLACE TEMP TABLE " + FIRST_ROWS + " AS FROM " + all + " LIMIT " + (most + 1));
        long first = duck.count("SELECT count(*) FROM " + FIRST_ROWS);
        if (first <= most) {
            List<String> notes = first == 0 ? List.of(Notes.NO_ROWS) : List.of();
            return new TableChart(title, columns, ranked(duck, columns), 0, first, notes);
        }
        long total = duck.count("SELECT count(*) FROM " + all);
        // The result may have shrunk since the reader turned to this block.
        long offset = Math.min(viewport.offset(), Math.max(0, total - 1) / most * most);
        String order = orderOf(columns, viewport);
        String source = order.isEmpty() && offset == 0 ? FIRST_ROWS : all;
        List<Row> rows = duck.list(
                "SELECT " + Cells.texts(columns) + " FROM (FROM " + source + order + " LIMIT " + most + " OFFSET "
                        + offset + ")",
                row -> new Row(Cells.read(row, columns.size()), List.of()));
        List<String> notes = viewport.canMove()
                ? List.of()
                : List.of("Only the first " + Notes.counted(most) + " of " + Notes.counted(total) + " rows are here.");
        return new TableChart(title, columns, rows, offset, total, notes);
    }

    /** Each block is a run of its own, so ties must fall alike in all of them, or a row could come twice or never. */
    private static String orderOf(List<ResultColumn> columns, Viewport viewport) {
        StringJoiner keys = new StringJoiner(", ", " ORDER BY ", "");
        if (viewport.sort() > 0 && viewport.sort() <= columns.size()) {
            keys.add(columns.get(viewport.sort() - 1).position() + (viewport.descending() ? " DESC" : ""));
        } else if (!viewport.isShuffled()) {
            return "";
        }
        columns.forEach(column -> keys.add(Integer.toString(column.position())));
        return keys.toString();
    }

    private static List<Row> ranked(DuckDb duck, List<ResultColumn> columns) {
        String ranks = columns.stream()
                .map(column -> "rank() OVER (ORDER BY #" + column.position() + ")")
                .collect(joining(", "));
        // The result may have a column called rowid.
        String numbered = "(SELECT *, row_number() OVER () AS \"row number\" FROM " + FIRST_ROWS + ")";
        return duck.list(
                "SELECT " + Cells.texts(columns) + ", " + ranks + " FROM " + numbered + " ORDER BY \"row number\"",
                row -> new Row(Cells.read(row, columns.size()), ranksAfter(row, columns.size())));
    }

    private static List<Long> ranksAfter(ResultSet row, int cells) throws SQLException {
        List<Long> ranks = new ArrayList<>(cells);
        for (int column = 1; column <= cells; column++) {
            ranks.add(row.getLong(cells + column));
        }
        return ranks;
    }

    @Override
    public ChartType type() {
        return ChartType.TABLE;
    }

    @Override
    public JsonObject toJson() {
        ObjectBuilder json = ChartJson.start(this)
                .put(
                        "columns",
                        array(columns, column -> ChartJson.column(column).build()))
                .put("offset", JsonNumber.exact(offset))
                .put("total", JsonNumber.exact(total))
                .put("rows", array(rows, row -> ChartJson.texts(row.cells())));
        if (rows.size() == total) {
            json.put("ranks", array(rows, row -> array(row.ranks(), JsonNumber::exact)));
        }
        return json.build();
    }
}
