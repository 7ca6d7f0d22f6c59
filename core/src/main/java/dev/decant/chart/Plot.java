package dev.decant.chart;

import static dev.decant.chart.TerminalChart.rightAligned;
import static dev.decant.chart.TerminalChart.shown;
import static dev.decant.chart.TerminalChart.spaces;
import static dev.decant.chart.TerminalChart.widest;

import dev.decant.chart.AxisChart.Point;
import dev.decant.chart.Ticks.Tick;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.TerminalText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Lines or scattered points between two axes. */
final class Plot {
    private static final int ROWS = 18;
    private static final int Y_STEPS = 6;
    private static final int COLUMNS_PER_TICK = 9;
    private static final int LONGEST_LABEL = 20;

    /** A lone braille dot is easy to miss, so a scatter of up to this many points has symbols. */
    private static final int FEW_POINTS = 200;

    private final AxisChart chart;
    private final Ink ink;
    private final List<Tick> xTicks;
    private final List<Tick> yTicks;
    private final int margin;
    private final int columns;
    private final int rowsPerStep;
    private final Canvas canvas;

    Plot(AxisChart chart, int width, Ink ink) {
        this.chart = chart;
        this.ink = ink;
        List<Point> points = chart.series().stream()
                .flatMap(series -> series.points().stream())
                .filter(Point::hasValue)
                .toList();
        yTicks = ticks(points.stream().mapToDouble(Point::y).toArray(), Scale.NUMBER, Y_STEPS);
        margin = widest(yTicks.stream().map(Tick::label).toList()) + 1;
        columns = Math.max(COLUMNS_PER_TICK, width - margin - 2);
        xTicks = chart.x().scale() == Scale.CATEGORY
                ? IntStream.range(0, chart.x().categories().size())
                        .mapToObj(index ->
                                new Tick(index, shown(chart.x().categories().get(index), LONGEST_LABEL)))
                        .toList()
                : ticks(
                        points.stream().mapToDouble(Point::x).toArray(),
                        chart.x().scale(),
                        Math.max(2, 2 * columns / COLUMNS_PER_TICK));
        rowsPerStep = ROWS / (yTicks.size() - 1);
        boolean symbols = (chart.series().size() > 1 && !ink.coloured())
                || (chart.type() == ChartType.SCATTER && points.size() <= FEW_POINTS);
        canvas = new Canvas(columns, rowsPerStep * (yTicks.size() - 1) + 1, ink, symbols);
    }

    List<String> lines() {
        for (int index = 0; index < chart.series().size(); index++) {
            draw(index);
        }
        List<String> lines = new ArrayList<>();
        for (int row = 0; row <= rowsPerStep * (yTicks.size() - 1); row++) {
            String axis = row % rowsPerStep == 0
                    ? yTicks.get(yTicks.size() - 1 - row / rowsPerStep).label() + " ┤"
                    : "│";
            lines.add(ink.faint(rightAligned(axis, margin + 1)) + canvas.row(row));
        }
        addXAxis(lines);
        if (chart.series().size() > 1) {
            addLegend(lines);
        }
        return lines;
    }

    private static List<Tick> ticks(double[] values, Scale scale, int mostSteps) {
        DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        boolean whole = Arrays.stream(values).allMatch(value -> value % scale.unit() == 0);
        return Ticks.enclosing(new Range(all.getMin(), all.getMax()), scale, whole, mostSteps);
    }

    private static double share(List<Tick> ticks, double value) {
        return new Range(ticks.get(0).value(), ticks.get(ticks.size() - 1).value()).share(value);
    }

    private void draw(int index) {
        Point previous = null;
        for (Point point : chart.series().get(index).points()) {
            if (point.hasValue()) {
                Point from =
                        chart.type() != ChartType.SCATTER && previous != null && previous.hasValue() ? previous : point;
                canvas.line(
                        index,
                        share(xTicks, from.x()),
                        share(yTicks, from.y()),
                        share(xTicks, point.x()),
                        share(yTicks, point.y()));
            }
            previous = point;
        }
    }

    /** Labels every so many ticks, as often as there is room. */
    private void addXAxis(List<String> lines) {
        int room = widest(xTicks.stream().map(Tick::label).toList()) + 3;
        int stride = Math.max(1, (int) Math.ceil((double) room * (xTicks.size() - 1) / columns));
        StringBuilder rule = new StringBuilder("─".repeat(columns));
        StringBuilder labels = new StringBuilder();
        for (int index = 0; index < xTicks.size(); index += stride) {
            Tick tick = xTicks.get(index);
            int column = (int) Math.round(share(xTicks, tick.value()) * (columns - 1));
            int length = TerminalText.width(tick.label());
            int start = Math.min(margin + 1 + column - length / 2, margin + 1 + columns - length);
            int gap = start - TerminalText.width(labels.toString());
            if (gap > 0 || index == 0) {
                rule.setCharAt(column, '┬');
                labels.append(spaces(gap)).append(tick.label());
            }
        }
        lines.add(ink.faint(spaces(margin) + "└" + rule));
        lines.add(ink.faint(labels.toString()));
        String name = shown(chart.x().name(), columns);
        lines.add(spaces(margin + 1 + (columns - TerminalText.width(name)) / 2) + name);
    }

    private void addLegend(List<String> lines) {
        int used = columns;
        for (int index = 0; index < chart.series().size(); index++) {
            String name = shown(chart.series().get(index).name(), columns - 2);
            if (used + TerminalText.width(name) + 2 > columns) {
                lines.add(spaces(margin + 1));
                used = 0;
            }
            int last = lines.size() - 1;
            lines.set(last, lines.get(last) + canvas.symbol(index) + " " + name + "   ");
            used += TerminalText.width(name) + 5;
        }
    }
}
