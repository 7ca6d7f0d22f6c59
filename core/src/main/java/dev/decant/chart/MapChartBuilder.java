package dev.decant.chart;

import static dev.decant.chart.Notes.counted;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.decant.chart.MapChart.Point;
import dev.decant.chart.Viewport.Bounds;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.options.ChartOptions;
import dev.decant.output.ResultColumn;
import dev.decant.schema.ColumnNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a result into a map. */
final class MapChartBuilder {
    private static final int MOST_POINTS = 5_000;

    private final DuckDb duck;
    private final String query;
    private final ChartOptions options;
    private final ResultColumn latitude;
    private final ResultColumn longitude;
    private final @Nullable ResultColumn split;
    private final List<ResultColumn> labels;

    MapChartBuilder(DuckDb duck, String query, ChartOptions options) {
        this.duck = duck;
        this.query = query;
        this.options = options;
        List<ResultColumn> columns = ResultColumn.allOf(duck, query);
        latitude = coordinate(columns, "--latitude", options.latitudeColumn(), "lat|latitude");
        longitude = coordinate(columns, "--longitude", options.longitudeColumn(), "lon|lng|long|longitude");
        split = options.series == null ? null : Roles.find(columns, "--series", options.series);
        labels = new ArrayList<>(columns);
        labels.removeAll(List.of(latitude, longitude));
        labels.addAll(List.of(latitude, longitude));
    }

    MapChart build(@Nullable Bounds bounds) {
        String lat = "#" + latitude.position() + "::DOUBLE";
        String lon = "#" + longitude.position() + "::DOUBLE";
        String from = " FROM (\n" + query + "\n)";
        if (bounds != null) {
            from += " WHERE " + between(lat, bounds.south(), bounds.north()) + " AND "
                    + between(lon, bounds.west(), bounds.east());
        }
        int texts = labels.size();
        List<Point> first = duck.list(
                "SELECT " + Cells.texts(labels) + ", coalesce(" + lat + ", 'NaN'), coalesce(" + lon + ", 'NaN')" + from
                        + " LIMIT " + (MOST_POINTS + 1),
                row -> new Point(row.getDouble(texts + 1), row.getDouble(texts + 2), Cells.read(row, texts)));
        List<Point> placed = first.stream().filter(Point::isOnGlobe).toList();
        boolean isDense = first.size() > MOST_POINTS;
        Density density = isDense
                ? Density.count(duck, "(SELECT " + lat + " AS lat, " + lon + " AS lon" + from + ")", placed)
                : Density.NONE;

        List<String> notes = new ArrayList<>();
        if (isDense) {
            notes.add("Density: " + counted(density.points()) + " points" + (bounds == null ? "" : " around this view")
                    + " are counted on a grid" + (split == null ? "." : ", whatever their " + split.name() + "."));
        } else if (first.isEmpty()) {
            notes.add(bounds == null ? Notes.NO_ROWS : "No points lie in this view.");
        }
        long offGlobe = isDense ? density.offGlobe() : first.size() - placed.size();
        if (offGlobe > 0) {
            notes.add("Not drawn: " + counted(offGlobe) + " whose latitude or longitude is null or out of range.");
        }
        return new MapChart(
                options,
                labels,
                split == null ? null : split.name(),
                isDense ? Map.of() : inSeries(placed),
                density,
                bounds != null,
                notes);
    }

    private Map<String, List<Point>> inSeries(List<Point> points) {
        if (split == null) {
            return Map.of("", points);
        }
        int index = labels.indexOf(split);
        Map<String, List<Point>> series = points.stream()
                .collect(groupingBy(
                        point -> Objects.requireNonNullElse(point.labels().get(index), "NULL"),
                        LinkedHashMap::new,
                        toList()));
        if (series.size() > Marks.MAX_SERIES) {
            throw Marks.tooManySeries("the values of " + split.name(), "keep fewer in the query, or drop --series");
        }
        return series;
    }

    private static String between(String value, double low, double high) {
        return value + " BETWEEN " + Range.literal(low) + " AND " + Range.literal(high);
    }

    /** The column that is named, or else the only one whose name holds one of the usual words. */
    private static ResultColumn coordinate(
            List<ResultColumn> columns, String option, @Nullable String name, String words) {
        List<ResultColumn> found = name != null
                ? List.of(Roles.find(columns, option, name))
                : columns.stream()
                        .filter(column -> ColumnNames.normalize(column.name()).matches("(.*_)?(" + words + ")(_.*)?"))
                        .toList();
        if (found.size() != 1) {
            throw DecantException.usage(
                    (found.isEmpty() ? "no column" : "more than one column") + " is named like a "
                            + option.substring("--".length()),
                    "name it with " + option + "; the columns are "
                            + String.join(
                                    ", ",
                                    columns.stream().map(ResultColumn::name).toList()));
        }
        ResultColumn column = found.get(0);
        if (Scale.of(column) != Scale.NUMBER) {
            throw DecantException.usage(
                    option + " " + column.name() + " holds " + column.type() + ", not degrees",
                    "cast it to DOUBLE in the query");
        }
        return column;
    }
}
