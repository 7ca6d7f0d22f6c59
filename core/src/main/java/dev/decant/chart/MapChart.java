package dev.decant.chart;

import static dev.decant.chart.ChartJson.array;
import static dev.decant.chart.ChartJson.text;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Points by latitude and longitude or, if they are many, their density.
 *
 * @param columns those that label a point
 * @param split the column whose values name the series, if there is one
 * @param series the points of each, by its name; none if there is a density
 * @param isPartial whether it holds only what lies within some bounds
 */
record MapChart(
        ChartOptions options,
        List<ResultColumn> columns,
        @Nullable String split,
        Map<String, List<Point>> series,
        Density density,
        boolean isPartial,
        List<String> notes)
        implements Chart {

    /** A coordinate that is null is NaN here. */
    record Point(double latitude, double longitude, List<@Nullable String> labels) {
        boolean isOnGlobe() {
            return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
        }

        private Value toJson() {
            List<Value> fields = new ArrayList<>(List.of(JsonNumber.of(latitude), JsonNumber.of(longitude)));
            labels.forEach(label -> fields.add(text(label)));
            return JsonArray.copyOf(fields);
        }
    }

    @Override
    public String title() {
        return Objects.requireNonNullElse(options.title, "rows by place");
    }

    @Override
    public ChartType type() {
        return ChartType.MAP;
    }

    /** For a terminal, which has only axes to offer. */
    AxisChart asScatter() {
        List<AxisChart.Series> all = new ArrayList<>();
        series.forEach((name, points) -> all.add(scattered(name, points)));
        if (all.isEmpty()) {
            all.add(scattered("", density.centres()));
        }
        AxisChart.Axis x = new AxisChart.Axis("longitude", Scale.NUMBER, List.of(), false);
        return new AxisChart(title(), ChartType.SCATTER, false, x, "latitude", split, all, notes);
    }

    private static AxisChart.Series scattered(String name, List<Point> points) {
        return new AxisChart.Series(
                name,
                points.stream()
                        .map(point -> new AxisChart.Point(point.longitude(), point.latitude(), "", "", 1))
                        .toList());
    }

    @Override
    public JsonObject toJson() {
        return ChartJson.start(this)
                .put(
                        "columns",
                        array(columns, column -> ChartJson.column(column).build()))
                .put("split", text(split))
                .put("series", array(series.entrySet(), MapChart::toJson))
                .put("cellHeight", JsonNumber.of(density.cellHeight()))
                .put("cellWidth", JsonNumber.of(density.cellWidth()))
                .put("cells", array(density.cells(), Density.Cell::toJson))
                .put("isPartial", Value.of(isPartial))
                .put("tiles", text(options.tiles))
                .put("attribution", text(options.attribution))
                .build();
    }

    private static Value toJson(Map.Entry<String, List<Point>> series) {
        return new ObjectBuilder()
                .put("name", text(series.getKey()))
                .put("points", array(series.getValue(), Point::toJson))
                .build();
    }
}
