package dev.decant.chart;

import dev.decant.chart.Marks.Track;
import dev.decant.chart.Ticks.Tick;
import dev.decant.duckdb.DuckDb;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bins between round edges, each of which holds its lower edge and not its upper one. Values meet the edges in their
 * own type: dividing would misplace 0.3 among tenths, and a double would misplace a long id.
 */
record Histogram(List<BigDecimal> edges, List<String> labels) {
    /** Reaching this many places below the span past the highest value gives it a bin even when it is round. */
    private static final int BEYOND = 30;

    static Histogram over(Extent extent, Scale scale, int most) {
        BigDecimal low = extent.low();
        BigDecimal high = extent.high();
        if (low.compareTo(high) == 0) {
            return new Histogram(List.of(low, high), List.of(Ticks.label(low, scale)));
        }
        List<Tick> ticks = scale == Scale.TIME
                ? Ticks.times(new Range(low.doubleValue(), Math.nextUp(high.doubleValue())), extent.whole(), most)
                : Ticks.numbers(low, high.add(high.subtract(low).movePointLeft(BEYOND)), extent.whole(), most);
        List<BigDecimal> edges = ticks.stream()
                .map(tick -> scale == Scale.TIME ? BigDecimal.valueOf(tick.value()) : new BigDecimal(tick.label()))
                .toList();
        List<String> labels = new ArrayList<>();
        for (int bin = 0; bin < ticks.size() - 1; bin++) {
            String from = ticks.get(bin).label();
            if (scale == Scale.TIME) {
                labels.add(from);
            } else if (extent.whole()) {
                String last = Ticks.label(edges.get(bin + 1).subtract(BigDecimal.ONE), scale);
                labels.add(last.equals(from) ? from : from + " to " + last);
            } else {
                labels.add(from + " to <" + ticks.get(bin + 1).label());
            }
        }
        return new Histogram(edges, labels);
    }

    /** How many of a series' values lie in each bin. Its own extent is null if it has none. */
    List<Long> count(DuckDb duck, Track track, @Nullable Extent own) {
        List<Long> counts = new ArrayList<>(Collections.nCopies(labels.size(), 0L));
        // Edges beyond the series' own values might not fit its type.
        if (own != null) {
            duck.list(
                    "SELECT " + search(track, own, binOf(own.low()), binOf(own.high()) + 1) + ", count(*) FROM "
                            + track.values() + " GROUP BY ALL",
                    row -> counts.set(row.getInt(1), row.getLong(2)));
        }
        return counts;
    }

    private int binOf(BigDecimal value) {
        return (int) IntStream.range(1, labels.size())
                .filter(bin -> edges.get(bin).compareTo(value) <= 0)
                .count();
    }

    private String search(Track track, Extent own, int from, int to) {
        if (to - from == 1) {
            return from + "::INTEGER";
        }
        int middle = (from + to) / 2;
        BigDecimal edge = edges.get(middle);
        BigDecimal fitted =
                track.column().isExactNumber() ? edge.setScale(own.low().scale(), RoundingMode.CEILING) : edge;
        return "if(v < " + track.literal(fitted) + ", " + search(track, own, from, middle) + ", "
                + search(track, own, middle, to) + ")";
    }
}
