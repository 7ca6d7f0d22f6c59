package dev.decant.chart;

import dev.decant.chart.MapChart.Point;
import dev.decant.duckdb.DuckDb;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Points counted on a grid whose cells are so many degrees high and wide. Row 0 lies north of the equator, and column 0
 * east of Greenwich.
 *
 * @param offGlobe how many rows have no place
 */
record Density(double cellHeight, double cellWidth, List<Cell> cells, long offGlobe) {
    static final Density NONE = new Density(1, 1, List.of(), 0);

    private static final int CELLS_ACROSS = 100;
    private static final int MOST_CELLS = 20_000;

    /** About a tenth of a metre. */
    private static final double FINEST_DEGREES = 1e-6;

    private static final String GRID = "\"map cells\"";

    record Cell(int row, int column, long points) {
        Value toJson() {
            return JsonArray.of(JsonNumber.exact(row), JsonNumber.exact(column), JsonNumber.exact(points));
        }
    }

    /**
     * Counts in one pass. The sample only suggests a cell's size: if that is too fine, cells are then merged.
     *
     * @param places SQL for a table of {@code lat} and {@code lon}
     */
    static Density count(DuckDb duck, String places, List<Point> sample) {
        Range latitudes = bulkOf(sample, Point::latitude);
        Range longitudes = bulkOf(sample, Point::longitude);
        // A degree of longitude shrinks away from the equator, and cells should look square.
        double aspect = Math.max(0.1, Math.cos(Math.toRadians((latitudes.low() + latitudes.high()) / 2)));
        double span = Math.max(longitudes.high() - longitudes.low(), (latitudes.high() - latitudes.low()) / aspect);
        double width = Math.max(FINEST_DEGREES, span / CELLS_ACROSS);
        String onGlobe = "lat BETWEEN -90 AND 90 AND lon BETWEEN -180 AND 180";
        duck.execute("CREATE OR REPLACE TEMP TABLE " + GRID + " AS SELECT y::INTEGER AS y, x::INTEGER AS x, n"
                + " FROM (SELECT if(" + onGlobe + ", floor(lat / " + Range.literal(width * aspect) + "), NULL) AS y,"
                + " if(y IS NULL, NULL, floor(lon / " + Range.literal(width) + ")) AS x, count(*) AS n FROM " + places
                + " GROUP BY ALL)");
        for (long cells = size(duck); cells > MOST_CELLS; cells = size(duck)) {
            int doublings = (int) Math.ceil(Math.log((double) cells / MOST_CELLS) / Math.log(4));
            duck.execute(
                    "CREATE OR REPLACE TEMP TABLE %1$s AS SELECT y >> %2$s AS y, x >> %2$s AS x, sum(n)::BIGINT AS n FROM %1$s GROUP BY 1, 2"
                            .formatted(GRID, doublings));
            width = Math.scalb(width, doublings);
        }
        return new Density(
                width * aspect,
                width,
                duck.list(
                        "FROM " + GRID + " WHERE y IS NOT NULL ORDER BY y, x",
                        row -> new Cell(row.getInt(1), row.getInt(2), row.getLong(3))),
                duck.count("SELECT sum(n)::BIGINT FROM " + GRID + " WHERE y IS NULL"));
    }

    long points() {
        return cells.stream().mapToLong(Cell::points).sum();
    }

    List<Point> centres() {
        return cells.stream()
                .map(cell -> new Point((cell.row() + 0.5) * cellHeight, (cell.column() + 0.5) * cellWidth, List.of()))
                .toList();
    }

    private static long size(DuckDb duck) {
        return duck.count("SELECT count(*) FROM " + GRID);
    }

    /** All but the outermost hundredths, since a few strays at 0, 0 would put a whole city in one cell. */
    private static Range bulkOf(List<Point> sample, ToDoubleFunction<Point> coordinate) {
        double[] sorted = sample.stream().mapToDouble(coordinate).sorted().toArray();
        int strays = sorted.length / 100;
        return sorted.length == 0 ? new Range(0, 0) : new Range(sorted[strays], sorted[sorted.length - 1 - strays]);
    }
}
