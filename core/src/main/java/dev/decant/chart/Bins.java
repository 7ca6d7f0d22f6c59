package dev.decant.chart;

import dev.decant.chart.Ticks.Tick;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The bins of a histogram, between round edges. Each holds its lower edge, and not its upper one. */
record Bins(List<Tick> edges, List<String> labels) {
    static Bins over(Range range, Scale scale, boolean whole, int most) {
        // Reaching just past the highest value gives it a bin even when it is round.
        double beyond = Math.min(Double.MAX_VALUE, Math.nextUp(range.high()));
        List<Tick> edges = range.low() == range.high()
                ? List.of(Ticks.exactly(range.low(), scale), Ticks.exactly(beyond, scale))
                : Ticks.enclosing(new Range(range.low(), beyond), scale, whole, most);
        List<String> labels = new ArrayList<>();
        for (int bin = 0; bin < edges.size() - 1; bin++) {
            String from = edges.get(bin).label();
            String to = edges.get(bin + 1).label();
            if (scale == Scale.TIME || range.low() == range.high()) {
                labels.add(from);
            } else if (whole) {
                String last = Ticks.label(new BigDecimal(to).subtract(BigDecimal.ONE));
                labels.add(last.equals(from) ? from : from + " to " + last);
            } else {
                labels.add(from + " to <" + to);
            }
        }
        return new Bins(edges, labels);
    }

    /** SQL for the number of a value's bin. It compares with the edges, as dividing would misplace 0.3 among tenths. */
    String indexOf(String column) {
        return search(column, 0, labels.size());
    }

    private String search(String column, int from, int to) {
        int middle = (from + to) / 2;
        return to - from == 1
                ? Integer.toString(from)
                : "if(" + column + " < " + Range.literal(edges.get(middle).value()) + ", "
                        + search(column, from, middle) + ", " + search(column, middle, to) + ")";
    }
}
