package dev.decant.chart;

import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.TerminalText;
import java.util.ArrayList;
import java.util.List;

/** Draws a chart with characters. */
public final class TerminalChart {
    private static final int NARROWEST = 40;
    private static final int WIDEST = 140;

    private TerminalChart() {}

    /** Gives whole lines. Without colours, series are told apart by name or by symbol. */
    public static String draw(Chart chart, int terminalWidth, boolean coloured) {
        int width = Math.max(NARROWEST, Math.min(WIDEST, terminalWidth));
        Ink ink = new Ink(coloured);
        List<String> lines = new ArrayList<>(List.of(ink.bold(TerminalText.harmless(chart.title())), ""));
        if (chart.type() == ChartType.BAR || chart.type() == ChartType.HISTOGRAM) {
            lines.addAll(new Bars(chart, width, ink).lines());
        } else if (chart.series().stream()
                .flatMap(series -> series.points().stream())
                .anyMatch(Chart.Point::hasValue)) {
            lines.addAll(new Plot(chart, width, ink).lines());
        }
        if (!chart.notes().isEmpty() && lines.size() > 2) {
            lines.add("");
        }
        chart.notes().forEach(note -> lines.add(ink.faint(note)));
        return String.join("\n", lines.stream().map(String::stripTrailing).toList()) + "\n";
    }

    /** Users' text, made harmless and no wider than so many columns. */
    static String shown(String text, int columns) {
        return TerminalText.fit(TerminalText.harmless(text), columns);
    }

    static String spaces(int count) {
        return " ".repeat(Math.max(0, count));
    }

    static String rightAligned(String text, int columns) {
        return spaces(columns - TerminalText.width(text)) + text;
    }

    static int widest(List<String> texts) {
        return texts.stream().mapToInt(TerminalText::width).max().orElse(0);
    }
}
