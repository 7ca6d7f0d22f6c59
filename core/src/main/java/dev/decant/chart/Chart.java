package dev.decant.chart;

import dev.decant.duckdb.DuckDb;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import java.util.List;
import java.util.Locale;

/**
 * All that is needed to draw a result, and small enough to draw.
 *
 * @param categories the labels of x = 0, 1, 2... on a scale of categories
 * @param notes what a reader must know, such as that points were binned
 */
public record Chart(
        String title,
        ChartType type,
        Scale scale,
        String xName,
        String yName,
        List<String> categories,
        List<Series> series,
        List<String> notes) {

    /** The points of one colour. */
    public record Series(String name, List<Point> points) {}

    /**
     * One mark. The texts spell its values exactly, which a double may not.
     *
     * @param y NaN where there is no value, which breaks a line
     * @param rows how many rows it stands for
     */
    public record Point(double x, double y, String xText, String yText, long rows) {
        boolean hasValue() {
            return !Double.isNaN(y);
        }

        private Value toJson() {
            Value height = hasValue() ? JsonNumber.of(y) : Value.NULL;
            return JsonArray.of(
                    JsonNumber.of(x), height, JsonString.of(xText), JsonString.of(yText), JsonNumber.exact(rows));
        }
    }

    /** Runs a query that can stand in brackets. A result that is too large is binned or refused. */
    public static Chart of(DuckDb duck, String query, ChartOptions options) {
        return new ChartBuilder(duck, query, options).build();
    }

    /** What {@code DecantChart.draw} of {@link ChartPage#script()} takes. */
    public Value toJson() {
        return new ObjectBuilder()
                .put("title", JsonString.of(title))
                .put("type", JsonString.of(type.toString()))
                .put("scale", JsonString.of(scale.name().toLowerCase(Locale.ROOT)))
                .put("x", JsonString.of(xName))
                .put("y", JsonString.of(yName))
                .put("categories", strings(categories))
                .put(
                        "series",
                        JsonArray.copyOf(series.stream().map(Chart::toJson).toList()))
                .put("notes", strings(notes))
                .build();
    }

    private static Value toJson(Series series) {
        return new ObjectBuilder()
                .put("name", JsonString.of(series.name()))
                .put(
                        "points",
                        JsonArray.copyOf(
                                series.points().stream().map(Point::toJson).toList()))
                .build();
    }

    private static Value strings(List<String> texts) {
        return JsonArray.copyOf(texts.stream().map(JsonString::of).toList());
    }
}
