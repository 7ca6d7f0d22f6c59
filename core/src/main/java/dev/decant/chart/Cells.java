package dev.decant.chart;

import static java.util.stream.Collectors.joining;

import dev.decant.output.ResultColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selects and reads a row's values as the texts that spell them exactly. */
final class Cells {
    private Cells() {}

    /** SQL for the list after {@code SELECT}. */
    static String texts(List<ResultColumn> columns) {
        return columns.stream().map(ResultColumn::text).collect(joining(", "));
    }

    /** The first so many values of a row. */
    static List<@Nullable String> read(ResultSet row, int count) throws SQLException {
        List<@Nullable String> cells = new ArrayList<>(count);
        for (int position = 1; position <= count; position++) {
            cells.add(row.getString(position));
        }
        return cells;
    }
}
