package dev.decant.chart;

import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.ResultColumn;
import dev.decant.output.TableWriter;
import dev.decant.output.TerminalText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Draws a chart with characters. */
public final class TerminalChart {
    private static final int NARROWEST = 40;
    private static final int WIDEST = 140;

    private TerminalChart() {}

    /** Gives whole lines. Without colours, series are told apart by name or by symbol. */
    public static String draw(Chart chart, int terminalWidth, boolean coloured) throws IOException {
        int width = Math.max(NARROWEST, Math.min(WIDEST, terminalWidth));
        Ink ink = new Ink(coloured);
        List<String> lines = new ArrayList<>(List.of(ink.bold(TerminalText.harmless(chart.title())), ""));
        if (chart instanceof NumberChart number) {
            lines.addAll(figures(number, ink));
        } else if (chart instanceof TableChart table) {
            lines.addAll(rows(table, terminalWidth));
        } else {
            lines.addAll(marks(chart instanceof MapChart map ? map.asScatter() : (AxisChart) chart, width, ink));
        }
        if (!chart.notes().isEmpty() && lines.size() > 2) {
            lines.add("");
        }
        chart.notes().forEach(note -> lines.add(ink.faint(note)));
        return String.join("\n", lines.stream().map(String::stripTrailing).toList()) + "\n";
    }

    private static List<String> marks(AxisChart chart, int width, Ink ink) {
        if (chart.type() == ChartType.BAR || chart.type() == ChartType.HISTOGRAM) {
            return new Bars(chart, width, ink).lines();
        }
        boolean hasPoints = chart.series().stream()
                .flatMap(series -> series.points().stream())
                .anyMatch(AxisChart.Point::hasValue);
        return hasPoints ? new Plot(chart, width, ink).lines() : List.of();
    }

    private static List<String> figures(NumberChart chart, Ink ink) {
        List<String> lines = new ArrayList<>();
        for (NumberChart.Figure figure : chart.figures()) {
            String name = chart.figures().size() == 1
                    ? ""
                    : TerminalText.harmless(figure.column().name()) + ": ";
            lines.add(name + ink.bold(TerminalText.harmless(Objects.requireNonNullElse(figure.text(), "NULL"))));
        }
        return lines;
    }

    private static List<String> rows(TableChart chart, int width) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        TableWriter table = new TableWriter(
                text, width, chart.columns().stream().map(ResultColumn::name).toList());
        for (TableChart.Row row : chart.rows()) {
            table.row(row.cells().toArray(String[]::new));
        }
        table.finish();
        return text.toString(StandardCharsets.UTF_8).lines().toList();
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
