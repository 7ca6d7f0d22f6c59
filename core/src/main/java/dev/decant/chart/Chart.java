package dev.decant.chart;

import dev.decant.duckdb.DuckDb;
import dev.decant.json.JsonObject;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import java.util.List;

/** All that is needed to draw a result, and small enough to draw. */
public sealed interface Chart permits AxisChart, NumberChart, TableChart, MapChart {
    String title();

    ChartType type();

    /** What a reader must know, such as that points were binned. */
    List<String> notes();

    /** What {@code DecantChart.draw} of {@link ChartPage#script()} takes. */
    JsonObject toJson();

    /** Runs a query that can stand in brackets. A result that is too large is binned, cut short with a note, or refused. */
    static Chart of(DuckDb duck, String query, ChartOptions options) {
        return of(duck, query, options, Viewport.FIXED);
    }

    /** As {@link #of(DuckDb, String, ChartOptions)}, for the part of a large table or map that a reader is looking at. */
    static Chart of(DuckDb duck, String query, ChartOptions options, Viewport viewport) {
        options.check();
        if (options.isMap()) {
            return new MapChartBuilder(duck, query, options).build(viewport.bounds());
        }
        if (options.type == ChartType.NUMBER) {
            return NumberChart.read(duck, query, options);
        }
        return options.type == ChartType.TABLE
                ? TableChart.read(duck, query, options, viewport)
                : new AxisChartBuilder(duck, query, options).build();
    }
}
