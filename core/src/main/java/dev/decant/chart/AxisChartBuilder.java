package dev.decant.chart;

import static java.util.stream.Collectors.joining;

import dev.decant.chart.AxisChart.Point;
import dev.decant.chart.AxisChart.Series;
import dev.decant.chart.Marks.Track;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.ResultColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a result into a chart with axes. DuckDB does the binning, so only what is drawn comes into Java. */
final class AxisChartBuilder {
    private static final int MAX_CATEGORIES = 1_000;
    private static final int MAX_POINTS = 20_000;
    private static final int LINE_BINS = 2_000;
    private static final int GRID_COLUMNS = 200;
    private static final int GRID_ROWS = 100;
    private static final String PLACED = "\"chart marks\"";
    private static final String CHOSEN = "\"chart points\"";
    private final DuckDb duck;
    private final ChartOptions options;
    private final Roles roles;
    private final Marks marks;
    private final List<Series> series;
    private final List<String> categories = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** The place of each category along x, which is NaN for a text. */
    private final List<Double> categoryPlaces = new ArrayList<>();

    private final BigDecimal xOrigin;
    private final BigDecimal yOrigin;
    private final long rowCount;

    /** The SQL of {@link Marks#placed}, and of those among them that have an x. */
    private final String all;

    private final String placed;

    AxisChartBuilder(DuckDb duck, String query, ChartOptions options) {
        this.duck = duck;
        this.options = options;
        roles = Roles.of(ResultColumn.allOf(duck, query), options);
        marks = Marks.create(duck, query, roles);
        series = marks.series().stream()
                .map(track -> new Series(track.name(), new ArrayList<>()))
                .toList();
        boolean hasBars = roles.histogram()
                || options.type == ChartType.BAR
                || (options.type == null && Scale.of(roles.x()) == Scale.CATEGORY);
        xOrigin = hasBars ? BigDecimal.ZERO : originOf("x", List.of(marks.x()));
        yOrigin = hasBars ? BigDecimal.ZERO : originOf("y", marks.series());
        rowCount = count(Marks.ROWS);
        all = keptIfSmall(marks.placed(xOrigin, yOrigin, "true"));
        placed = all + " WHERE x IS NOT NULL";
    }

    AxisChart build() {
        ChartType type = options.type == null ? suitableType() : options.type;
        Scale scale = type == ChartType.BAR || type == ChartType.HISTOGRAM ? Scale.CATEGORY : Scale.of(roles.x());
        long total = rowCount * roles.values().size();
        if (total == 0) {
            notes.add(Notes.NO_ROWS);
        } else if (type == ChartType.HISTOGRAM) {
            noteMissing(total - readHistogram());
        } else if (scale == Scale.CATEGORY) {
            readCategories(type, total);
            noteMissing(count(all + " WHERE y IS NULL"));
        } else {
            noteMissing(total - readPoints(type));
        }
        String values = roles.values().stream().map(ResultColumn::name).collect(joining(", "));
        String xName = roles.histogram() ? values : roles.x().name();
        String yName = roles.histogram() ? "rows" : values;
        String title = Objects.requireNonNullElse(options.title, yName + " by " + xName);
        boolean ordered = IntStream.range(1, categoryPlaces.size())
                .allMatch(index -> categoryPlaces.get(index - 1) <= categoryPlaces.get(index));
        return new AxisChart(
                title,
                type,
                options.stacked,
                new AxisChart.Axis(xName, scale, categories, ordered),
                yName,
                roles.series() == null ? null : roles.series().name(),
                series,
                notes);
    }

    /** Planning a union of many series takes longer than running it, so it is planned once. */
    private String keptIfSmall(String union) {
        if (series.size() == 1 || roles.histogram() || rowCount > MAX_POINTS) {
            return union;
        }
        duck.execute("CREATE OR REPLACE TEMP TABLE " + PLACED + " AS FROM " + union);
        return PLACED;
    }

    private ChartType suitableType() {
        if (roles.histogram()) {
            return ChartType.HISTOGRAM;
        }
        if (Scale.of(roles.x()) == Scale.CATEGORY) {
            return ChartType.BAR;
        }
        if (options.stacked) {
            return ChartType.AREA;
        }
        return repeatsX("(FROM " + placed + " LIMIT " + MAX_POINTS + ")") || repeatsX(placed)
                ? ChartType.SCATTER
                : ChartType.LINE;
    }

    private boolean repeatsX(String some) {
        return count("(SELECT 1 FROM " + some + " GROUP BY series, x HAVING count(*) > 1)") > 0;
    }

    private BigDecimal originOf(String axis, List<Track> tracks) {
        BigDecimal origin = tracks.stream().allMatch(track -> track.column().isExactNumber())
                ? Extent.of(duck, tracks).map(Extent::origin).orElse(BigDecimal.ZERO)
                : BigDecimal.ZERO;
        if (origin.signum() != 0) {
            notes.add("The " + axis + " axis counts from " + origin.toPlainString() + ".");
        }
        return origin;
    }

    /** A label that comes again in a series gets a place of its own, except in a scatter. */
    private void readCategories(ChartType type, long total) {
        String repeat = type == ChartType.SCATTER ? "1" : "row_number() OVER (PARTITION BY series, x_text ORDER BY n)";
        String places = "(SELECT *, " + repeat + " AS again FROM " + all + ")";
        if (total > MAX_POINTS || count("(SELECT DISTINCT x_text, again FROM " + places + ")") > MAX_CATEGORIES) {
            throw DecantException.usage(
                    String.format(
                            Locale.ROOT,
                            "%,d rows are too many to draw by their %s: a chart holds %,d labels",
                            rowCount,
                            roles.x().name(),
                            MAX_CATEGORIES),
                    "use GROUP BY or LIMIT; or, if x holds numbers or times, --type line, scatter or histogram, which bin them");
        }
        Map<String, Integer> indexes = new HashMap<>();
        String key = "concat(again, ':' || x_text)";
        duck.list(
                "SELECT series, " + key
                        + ", coalesce(x_text, 'NULL'), coalesce(y, 'NaN'), coalesce(y_text, 'NULL'), coalesce(x, 'NaN') FROM "
                        + places
                        + " ORDER BY n, series",
                row -> {
                    String label = row.getString(3);
                    int index = indexes.computeIfAbsent(row.getString(2), unused -> categories.size());
                    if (index == categories.size()) {
                        categories.add(label);
                        categoryPlaces.add(row.getDouble(6));
                    }
                    return add(row.getInt(1), new Point(index, row.getDouble(4), label, row.getString(5), 1));
                });
        series.forEach(one -> one.points().sort((left, right) -> Double.compare(left.x(), right.x())));
    }

    /** Returns how many values have a place. */
    private long readPoints(ChartType type) {
        record Spread(long points, long drawn, Range x, Range y) {}
        boolean isJoined = type != ChartType.SCATTER;
        if (options.stacked && repeatsX(placed)) {
            throw DecantException.usage(
                    "a value of " + roles.x().name() + " comes twice in one series, so the areas cannot be stacked",
                    "sum the rows of each with GROUP BY");
        }
        String shown = isJoined ? placed : placed + " AND y IS NOT NULL";
        Spread spread = duck.list(
                        "SELECT count(*), count(y), min(x), max(x), min(y), max(y) FROM " + shown,
                        row -> new Spread(
                                row.getLong(1),
                                row.getLong(2),
                                new Range(row.getDouble(3), row.getDouble(4)),
                                new Range(row.getDouble(5), row.getDouble(6))))
                .get(0);
        String kept = "(SELECT *, 1 AS rows FROM " + shown + ")";
        if (spread.points() > MAX_POINTS) {
            String chosen = isJoined
                    ? extremes(spread.points(), spread.x())
                    : onePerCell(spread.points(), spread.x(), spread.y());
            duck.execute("CREATE OR REPLACE TEMP TABLE " + CHOSEN + " AS " + chosen);
            kept = marks.placed(xOrigin, yOrigin, "rowid IN (SELECT n FROM " + CHOSEN + ")") + " JOIN " + CHOSEN
                    + " USING (series, n)";
        }
        duck.list(
                "SELECT series, x, coalesce(y, 'NaN'), x_text, coalesce(y_text, 'NULL'), rows FROM " + kept
                        + " ORDER BY " + (isJoined ? "x, n" : "n"),
                row -> add(
                        row.getInt(1),
                        new Point(
                                row.getDouble(2),
                                row.getDouble(3),
                                row.getString(4),
                                row.getString(5),
                                row.getLong(6))));
        return spread.drawn();
    }

    /** Keeping both extremes draws the same outline as all the points would; a stretch of nulls stays a gap. */
    private String extremes(long points, Range x) {
        int bins = Math.min(LINE_BINS, MAX_POINTS / (2 * series.size()));
        notes.add(String.format(
                Locale.ROOT,
                "Binned: of %,d points, the lowest and highest in each of %,d steps are drawn.",
                points,
                bins));
        if (options.stacked) {
            // All series must keep the same places, or the stack's height would be false.
            return "SELECT series, n, 1 AS rows FROM " + placed
                    + " AND x IN (SELECT unnest([arg_min(x, height), arg_max(x, height)])"
                    + " FROM (SELECT x, coalesce(sum(y), 0) AS height FROM " + placed + " GROUP BY x) GROUP BY "
                    + x.bin("x", bins) + ")";
        }
        return "SELECT DISTINCT *, 1 AS rows FROM (SELECT series, unnest([coalesce(arg_min(n, y), min(n)), arg_max(n, y)]) AS n FROM "
                + placed + " GROUP BY series, " + x.bin("x", bins) + ")";
    }

    private String onePerCell(long points, Range x, Range y) {
        double coarseness = Math.sqrt(series.size());
        int columns = (int) (GRID_COLUMNS / coarseness);
        int rows = (int) (GRID_ROWS / coarseness);
        notes.add(String.format(
                Locale.ROOT,
                "Binned: of %,d points, one is drawn for each cell of a %d by %d grid.",
                points,
                columns,
                rows));
        return "SELECT series, min(n) AS n, count(*) AS rows FROM " + placed + " AND y IS NOT NULL GROUP BY series, "
                + x.bin("x", columns) + ", " + y.bin("y", rows);
    }

    /** Returns how many values it has counted. */
    private long readHistogram() {
        List<Optional<Extent>> extents = marks.series().stream()
                .map(track -> Extent.of(duck, List.of(track)))
                .toList();
        Extent extent =
                extents.stream().flatMap(Optional::stream).reduce(Extent::union).orElse(null);
        if (extent == null) {
            return 0;
        }
        Histogram histogram = Histogram.over(extent, Scale.of(roles.x()), options.bins);
        categories.addAll(histogram.labels());
        long counted = 0;
        for (int index = 0; index < series.size(); index++) {
            List<Long> counts = histogram.count(
                    duck, marks.series().get(index), extents.get(index).orElse(null));
            for (int bin = 0; bin < counts.size(); bin++) {
                long rows = counts.get(bin);
                add(index, new Point(bin, (double) rows, categories.get(bin), Long.toString(rows), 1));
                counted += rows;
            }
        }
        return counted;
    }

    private boolean add(int index, Point point) {
        return series.get(index).points().add(point);
    }

    private long count(String rows) {
        return duck.count("SELECT count(*) FROM " + rows);
    }

    private void noteMissing(long values) {
        if (values > 0) {
            notes.add(String.format(Locale.ROOT, "Not drawn: %,d with a null, NaN or infinite value.", values));
        }
    }
}
