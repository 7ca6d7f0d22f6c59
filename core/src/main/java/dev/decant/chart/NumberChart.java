package dev.decant.chart;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.json.JsonObject;
import dev.decant.json.Value;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.ResultColumn;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of one row, as large figures. */
record NumberChart(String title, List<Figure> figures, List<String> notes) implements Chart {
    record Figure(ResultColumn column, @Nullable String text) {
        private Value toJson() {
            return ChartJson.column(column)
                    .put("isFloat", Value.of(column.isFloat()))
                    .put("text", ChartJson.text(text))
                    .build();
        }
    }

    static NumberChart read(DuckDb duck, String query, ChartOptions options) {
        List<ResultColumn> columns = Roles.shown(ResultColumn.allOf(duck, query), options);
        List<List<@Nullable String>> rows = duck.list(
                "SELECT " + Cells.texts(columns) + " FROM (\n" + query + "\n) LIMIT 2",
                row -> Cells.read(row, columns.size()));
        if (rows.size() > 1) {
            throw DecantException.usage(
                    "a number shows one row, and the query gave more",
                    "sum them up in the query, as count(*) does; or show them all with --type table");
        }
        String title = Objects.requireNonNullElse(
                options.title, columns.stream().map(ResultColumn::name).collect(joining(", ")));
        if (rows.isEmpty()) {
            return new NumberChart(title, List.of(), List.of(Notes.NO_ROWS));
        }
        List<Figure> figures = IntStream.range(0, columns.size())
                .mapToObj(index -> new Figure(columns.get(index), rows.get(0).get(index)))
                .toList();
        return new NumberChart(title, figures, List.of());
    }

    @Override
    public ChartType type() {
        return ChartType.NUMBER;
    }

    @Override
    public JsonObject toJson() {
        return ChartJson.start(this)
                .put("figures", ChartJson.array(figures, Figure::toJson))
                .build();
    }
}
