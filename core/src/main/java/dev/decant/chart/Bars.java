package dev.decant.chart;

import static dev.decant.chart.TerminalChart.rightAligned;
import static dev.decant.chart.TerminalChart.shown;
import static dev.decant.chart.TerminalChart.spaces;
import static dev.decant.chart.TerminalChart.widest;

import dev.decant.chart.AxisChart.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Bars that lie on their side, so that each has room for its label and its exact value. */
final class Bars {
    private static final String EIGHTHS = " ▏▎▍▌▋▊▉";
    private static final int SHORTEST = 8;

    private final Ink ink;
    private final List<Bar> bars = new ArrayList<>();
    private final List<String> labels;
    private final List<String> names;
    private final int labelWidth;
    private final int nameWidth;
    private final Range range;
    private final int length;
    private final int zero;

    private record Bar(int series, Point point) {
        int category() {
            return (int) point.x();
        }
    }

    Bars(AxisChart chart, int width, Ink ink) {
        this.ink = ink;
        for (int index = 0; index < chart.series().size(); index++) {
            for (Point point : chart.series().get(index).points()) {
                bars.add(new Bar(index, point));
            }
        }
        bars.sort(Comparator.comparingInt(Bar::category));
        labels = chart.x().categories().stream()
                .map(label -> shown(label, width / 3))
                .toList();
        names = chart.series().stream()
                .map(series -> shown(series.name(), width / 5))
                .toList();
        labelWidth = widest(labels);
        nameWidth = names.size() > 1 ? widest(names) + 2 : 0;
        int valueWidth = widest(bars.stream().map(bar -> bar.point().yText()).toList());
        length = Math.max(SHORTEST, width - labelWidth - nameWidth - valueWidth - 4);
        DoubleSummaryStatistics values = bars.stream()
                .map(Bar::point)
                .filter(Point::hasValue)
                .mapToDouble(Point::y)
                .summaryStatistics();
        range = new Range(Math.min(0, values.getMin()), Math.max(0, values.getMax()));
        zero = range.low() == 0 ? 0 : (int) Math.ceil(range.share(0) * length);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        int previous = -1;
        for (Bar bar : bars) {
            String label = bar.category() == previous ? "" : labels.get(bar.category());
            previous = bar.category();
            String name = nameWidth == 0 ? "" : rightAligned(names.get(bar.series()), nameWidth);
            lines.add(rightAligned(label, labelWidth) + ink.series(bar.series(), name) + " " + draw(bar) + " "
                    + bar.point().yText());
        }
        return lines;
    }

    private String draw(Bar bar) {
        double value = bar.point().hasValue() ? bar.point().y() : 0;
        double cells = Math.abs(range.share(value) - range.share(0)) * length;
        String axis = ink.faint("│");
        if (value < 0) {
            // No finer blocks than halves lean to the right.
            int halves = (int) Math.max(1, Math.min(2L * zero, Math.round(cells * 2)));
            String blocks = (halves % 2 == 1 ? "▐" : "") + "█".repeat(halves / 2);
            return spaces(zero - blocks.length()) + ink.series(bar.series(), blocks) + axis;
        }
        int eighths = value == 0 ? 0 : (int) Math.max(1, Math.round(cells * EIGHTHS.length()));
        String blocks = "█".repeat(eighths / EIGHTHS.length()) + EIGHTHS.charAt(eighths % EIGHTHS.length());
        return spaces(zero) + axis + ink.series(bar.series(), blocks.strip());
    }
}
