package dev.decant.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a query's result is drawn. What is left out is chosen from the result's columns. */
public final class ChartOptions {
    /** The kinds of chart. */
    public enum ChartType {
        BAR,
        LINE,
        SCATTER,
        HISTOGRAM;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "bar, line, scatter or histogram. Default: what suits the columns.")
    public @Nullable ChartType type;

    @Option(
            names = {"-x", "--x"},
            paramLabel = "COLUMN",
            description = "The column along the x axis. Default: the first.")
    public @Nullable String x;

    @Option(
            names = {"-y", "--y"},
            paramLabel = "COLUMN",
            split = TypeOptions.NAME_SEPARATOR,
            splitSynopsisLabel = ",",
            description = "The columns to draw, each as a series. Default: all other numbers.")
    public List<String> y = new ArrayList<>();

    @Option(names = "--series", paramLabel = "COLUMN", description = "Draw a series for each value of this column.")
    public @Nullable String series;

    @Option(names = "--bins", paramLabel = "COUNT", description = "The most bins of a histogram. Default: 25.")
    public int bins = 25;

    @Option(names = "--title", paramLabel = "TEXT", description = "The chart's heading.")
    public @Nullable String title;
}
