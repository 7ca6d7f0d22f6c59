package dev.decant.chart;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.output.ResultColumn;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pieces of JSON that the kinds of chart share. */
public final class ChartJson {
    private ChartJson() {}

    /** What {@code DecantChart.draw} shows in place of a chart that failed. */
    public static Value error(String title, String reason) {
        return new ObjectBuilder()
                .put("error", text(reason))
                .put("title", text(title))
                .build();
    }

    /**
     * A chart that may be seen apart from its filters, in a file or as an image.
     *
     * @param settings each filter that it was drawn under and its value, in words
     * @param ignored the titles of the filters that are set, and that it takes no notice of
     */
    public static Value filtered(Chart chart, List<String> settings, List<String> ignored) {
        return chart.toJson()
                .with(JsonString.of("settings"), texts(settings))
                .with(JsonString.of("ignored"), texts(ignored));
    }

    public static Value texts(List<? extends @Nullable String> texts) {
        return JsonArray.copyOf(texts.stream().map(ChartJson::text).toList());
    }

    static ObjectBuilder start(Chart chart) {
        return new ObjectBuilder()
                .put("title", text(chart.title()))
                .put("type", text(chart.type().toString()))
                .put("notes", texts(chart.notes()));
    }

    static Value text(@Nullable String text) {
        return text == null ? Value.NULL : JsonString.of(text);
    }

    static <T> Value array(Collection<T> items, Function<T, Value> toJson) {
        return JsonArray.copyOf(items.stream().map(toJson).toList());
    }

    static ObjectBuilder column(ResultColumn column) {
        return new ObjectBuilder()
                .put("name", text(column.name()))
                .put("isNumber", Value.of(Scale.of(column) == Scale.NUMBER));
    }
}
