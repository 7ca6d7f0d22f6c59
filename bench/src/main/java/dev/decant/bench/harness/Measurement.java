package dev.decant.bench.harness;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What running a script cost.
 *
 * @param peakBytes the resident memory of its largest process
 */
public record Measurement(double seconds, double processorSeconds, long peakBytes) {
    /** Returns the median times and the highest peak. */
    public static Measurement summarize(List<Measurement> runs) {
        return new Measurement(
                median(runs, Measurement::seconds),
                median(runs, Measurement::processorSeconds),
                runs.stream().mapToLong(Measurement::peakBytes).max().orElseThrow());
    }

    private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> quantity) {
        double[] sorted = runs.stream().mapToDouble(quantity).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
