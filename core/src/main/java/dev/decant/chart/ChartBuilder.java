package dev.decant.chart;

import static java.util.stream.Collectors.joining;

import dev.decant.chart.Chart.Point;
import dev.decant.chart.Chart.Series;
import dev.decant.duck.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.ResultColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Turns a result into a chart. DuckDB does the binning, so only what is drawn comes into Java. */
final class ChartBuilder {
    private static final int MAX_CATEGORIES = 1_000;
    private static final int MAX_POINTS = 20_000;
    private static final int LINE_BINS = 2_000;
    private static final int GRID_COLUMNS = 200;
    private static final int GRID_ROWS = 100;
    private static final String PLACED = Marks.VIEW + " WHERE x IS NOT NULL";
    private static final String DRAWN = PLACED + " AND y IS NOT NULL";

    private final DuckDb duck;
    private final ChartOptions options;
    private final Roles roles;
    private final List<Series> series;
    private final List<String> categories = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    ChartBuilder(DuckDb duck, String query, ChartOptions options) {
        if (options.bins < 2 || options.bins > MAX_CATEGORIES) {
            throw DecantException.usage("--bins " + options.bins + " is out of range", "give 2 to " + MAX_CATEGORIES);
        }
        this.duck = duck;
        this.options = options;
        roles = Roles.of(ResultColumn.allOf(duck, query), options);
        series = Marks.create(duck, query, roles).seriesNames().stream()
                .map(name -> new Series(name, new ArrayList<>()))
                .toList();
    }

    Chart build() {
        ChartType type = options.type == null ? suitableType() : options.type;
        Scale scale = type == ChartType.BAR || type == ChartType.HISTOGRAM ? Scale.CATEGORY : Scale.of(roles.x());
        long marks = count(Marks.VIEW);
        if (marks == 0) {
            notes.add("The query gave no rows.");
        } else if (type == ChartType.HISTOGRAM) {
            readHistogram();
            noteMissing(marks - count(DRAWN));
        } else if (scale == Scale.CATEGORY) {
            readCategories(type, marks);
            noteMissing(count(Marks.VIEW + " WHERE y IS NULL"));
        } else {
            long drawn = count(DRAWN);
            if (type == ChartType.LINE) {
                readLines();
            } else {
                readScatter(drawn);
            }
            noteMissing(marks - drawn);
        }
        String values = roles.values().stream().map(ResultColumn::name).collect(joining(", "));
        String xName = roles.histogram() ? values : roles.x().name();
        String yName = roles.histogram() ? "rows" : values;
        String title = Objects.requireNonNullElse(options.title, yName + " by " + xName);
        return new Chart(title, type, scale, xName, yName, categories, series, notes);
    }

    private ChartType suitableType() {
        if (roles.histogram()) {
            return ChartType.HISTOGRAM;
        }
        if (Scale.of(roles.x()) == Scale.CATEGORY) {
            return ChartType.BAR;
        }
        return count("(SELECT 1 FROM " + PLACED + " GROUP BY series, x HAVING count(*) > 1)") > 0
                ? ChartType.SCATTER
                : ChartType.LINE;
    }

    /** A label that comes again in a series gets a place of its own, except in a scatter. */
    private void readCategories(ChartType type, long marks) {
        String repeat = type == ChartType.SCATTER ? "1" : "row_number() OVER (PARTITION BY series, x_text ORDER BY n)";
        String places = "(SELECT *, " + repeat + " AS again FROM " + Marks.VIEW + ")";
        if (marks > MAX_POINTS || count("(SELECT DISTINCT x_text, again FROM " + places + ")") > MAX_CATEGORIES) {
            throw DecantException.usage(
                    String.format(
                            Locale.ROOT,
                            "%,d rows are too many to draw by their %s: a chart holds %,d labels",
                            count("(SELECT DISTINCT n FROM " + Marks.VIEW + ")"),
                            roles.x().name(),
                            MAX_CATEGORIES),
                    "use GROUP BY or LIMIT; or, if x holds numbers or times, --type line, scatter or histogram, which bin them");
        }
        Map<String, Integer> indexes = new HashMap<>();
        String key = "concat(again, ':' || x_text)";
        duck.list(
                "SELECT series, " + key
                        + ", coalesce(x_text, 'NULL'), coalesce(y, 'NaN'), coalesce(y_text, 'NULL') FROM " + places
                        + " ORDER BY n, series",
                row -> {
                    String label = row.getString(3);
                    int index = indexes.computeIfAbsent(row.getString(2), unused -> categories.size());
                    if (index == categories.size()) {
                        categories.add(label);
                    }
                    return add(row.getInt(1), new Point(index, row.getDouble(4), label, row.getString(5), 1));
                });
        series.forEach(one -> one.points().sort((left, right) -> Double.compare(left.x(), right.x())));
    }

    private void readLines() {
        long points = count(PLACED);
        String kept = PLACED;
        if (points > MAX_POINTS) {
            int bins = Math.min(LINE_BINS, MAX_POINTS / (2 * series.size()));
            // Keeping both extremes draws the same outline as all the points would; a stretch of nulls stays a gap.
            kept = Marks.VIEW
                    + " SEMI JOIN (SELECT series, unnest([coalesce(arg_min(n, y), min(n)), arg_max(n, y)]) AS n FROM "
                    + PLACED + " GROUP BY series, " + range("x", PLACED).bin("x", bins) + ") USING (series, n)";
            notes.add(String.format(
                    Locale.ROOT,
                    "Binned: of %,d points, the lowest and highest in each of %,d steps are drawn.",
                    points,
                    bins));
        }
        readPoints("SELECT series, x, coalesce(y, 'NaN'), x_text, coalesce(y_text, 'NULL'), 1 FROM " + kept
                + " ORDER BY x, n");
    }

    private void readScatter(long points) {
        if (points <= MAX_POINTS) {
            readPoints("SELECT series, x, y, x_text, y_text, 1 FROM " + DRAWN + " ORDER BY n");
            return;
        }
        double coarseness = Math.sqrt(series.size());
        int columns = (int) (GRID_COLUMNS / coarseness);
        int rows = (int) (GRID_ROWS / coarseness);
        readPoints("SELECT series, x, y, x_text, y_text, rows FROM " + Marks.VIEW
                + " JOIN (SELECT series, min(n) AS n, count(*) AS rows FROM " + DRAWN + " GROUP BY series, "
                + range("x", DRAWN).bin("x", columns) + ", " + range("y", DRAWN).bin("y", rows)
                + ") USING (series, n) ORDER BY n");
        notes.add(String.format(
                Locale.ROOT,
                "Binned: of %,d points, one is drawn for each cell of a %d by %d grid.",
                points,
                columns,
                rows));
    }

    private void readHistogram() {
        if (count(PLACED) == 0) {
            return;
        }
        Scale scale = Scale.of(roles.x());
        boolean whole = count(PLACED + " AND x % " + Range.literal(scale.unit()) + " <> 0") == 0;
        Bins bins = Bins.over(range("x", PLACED), scale, whole, options.bins);
        categories.addAll(bins.labels());
        long[][] counts = new long[series.size()][categories.size()];
        duck.list(
                "SELECT series, " + bins.indexOf("x") + ", count(*) FROM " + PLACED + " GROUP BY ALL",
                row -> counts[row.getInt(1)][row.getInt(2)] = row.getLong(3));
        for (int index = 0; index < counts.length; index++) {
            for (int bin = 0; bin < categories.size(); bin++) {
                long rows = counts[index][bin];
                add(index, new Point(bin, (double) rows, categories.get(bin), Long.toString(rows), 1));
            }
        }
    }

    private void readPoints(String query) {
        duck.list(
                query,
                row -> add(
                        row.getInt(1),
                        new Point(
                                row.getDouble(2),
                                row.getDouble(3),
                                row.getString(4),
                                row.getString(5),
                                row.getLong(6))));
    }

    private boolean add(int index, Point point) {
        return series.get(index).points().add(point);
    }

    private Range range(String column, String rows) {
        return duck.list(
                        "SELECT min(" + column + "), max(" + column + ") FROM " + rows,
                        row -> new Range(row.getDouble(1), row.getDouble(2)))
                .get(0);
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
