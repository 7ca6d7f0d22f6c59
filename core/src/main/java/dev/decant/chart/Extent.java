package dev.decant.chart;

import dev.decant.chart.Marks.Track;
import dev.decant.duckdb.DuckDb;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/**
 * The lowest and the highest of some values, with every digit.
 *
 * @param whole whether all are whole numbers, or whole days
 */
record Extent(BigDecimal low, BigDecimal high, boolean whole) {
    /** An axis with fewer places than this would show the rounding of doubles. */
    private static final int FEWEST_PLACES = 10_000;

    /** Nothing if there are no values. */
    static Optional<Extent> of(DuckDb duck, List<Track> tracks) {
        return tracks.stream()
                .flatMap(track -> duck
                        .list(
                                "SELECT min(v)::VARCHAR, max(v)::VARCHAR, bool_and(" + isWhole(track) + ") FROM "
                                        + track.values() + " HAVING count(*) > 0",
                                row -> new Extent(
                                        new BigDecimal(row.getString(1)),
                                        new BigDecimal(row.getString(2)),
                                        row.getBoolean(3)))
                        .stream())
                .reduce(Extent::union);
    }

    Extent union(Extent other) {
        return new Extent(low.min(other.low), high.max(other.high), whole && other.whole);
    }

    /** Zero, or a round number from which to count values that lie too close together for doubles. */
    BigDecimal origin() {
        BigDecimal span = high.subtract(low);
        if (span.signum() == 0 || span.doubleValue() > FEWEST_PLACES * Math.ulp(high.doubleValue())) {
            return BigDecimal.ZERO;
        }
        return low.setScale(span.scale() - span.precision(), RoundingMode.DOWN);
    }

    private static String isWhole(Track track) {
        if (Scale.of(track.column()) == Scale.TIME) {
            return "v % " + Range.literal(Scale.TIME.unit()) + " = 0";
        }
        return track.column().isFloat() || track.column().type().startsWith("DECIMAL") ? "v = floor(v)" : "true";
    }
}
