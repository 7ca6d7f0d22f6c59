package dev.decant.chart;

import static dev.decant.chart.ChartJson.array;
import static dev.decant.chart.ChartJson.text;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.options.ChartOptions.ChartType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Bars, lines, areas or points along an x axis.
 *
 * @param split the column whose values name the series, or null if they are named for columns
 */
record AxisChart(
        String title,
        ChartType type,
        boolean stacked,
        Axis x,
        String yName,
        @Nullable String split,
        List<Series> series,
        List<String> notes)
        implements Chart {

    /**
     * The x axis.
     *
     * @param categories the labels of x = 0, 1, 2... on a scale of categories
     * @param ordered whether those are rising numbers or times, so that a reader can do without some of them
     */
    record Axis(String name, Scale scale, List<String> categories, boolean ordered) {}

    /** The points of one colour. */
    record Series(String name, List<Point> points) {
        private Value toJson() {
            return new ObjectBuilder()
                    .put("name", text(name))
                    .put("points", array(points, Point::toJson))
                    .build();
        }
    }

    /**
     * One mark. The texts spell its values exactly, which a double may not.
     *
     * @param y NaN where there is no value, which breaks a line
     * @param rows how many rows it stands for
     */
    record Point(double x, double y, String xText, String yText, long rows) {
        boolean hasValue() {
            return !Double.isNaN(y);
        }

        private Value toJson() {
            Value height = hasValue() ? JsonNumber.of(y) : Value.NULL;
            return JsonArray.of(JsonNumber.of(x), height, text(xText), text(yText), JsonNumber.exact(rows));
        }
    }

    @Override
    public JsonObject toJson() {
        return ChartJson.start(this)
                .put("stacked", Value.of(stacked))
                .put("scale", text(x.scale().name().toLowerCase(Locale.ROOT)))
                .put("x", text(x.name()))
                .put("y", text(yName))
                .put("categories", ChartJson.texts(x.categories()))
                .put("ordered", Value.of(x.ordered()))
                .put("split", text(split))
                .put("series", array(series, Series::toJson))
                .build();
    }
}
