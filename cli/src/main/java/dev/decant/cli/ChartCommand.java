package dev.decant.cli;

import dev.decant.chart.Chart;
import dev.decant.chart.ChartPage;
import dev.decant.chart.TerminalChart;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ChartOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.OutputOptions;
import dev.decant.query.Query;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "chart",
        description = "Draw a query's result, in the terminal or as an HTML file.",
        footer = {
            "  decant chart 'SELECT city, avg(rating) FROM shops GROUP BY 1 ORDER BY 2 DESC'",
            "  decant chart 'SELECT fare FROM input' trips.csv --out fares.html"
        })
final class ChartCommand extends QueryCommand {
    @Mixin
    final ChartOptions options = new ChartOptions();

    @Option(names = "--out", paramLabel = "FILE.html", description = "Write one interactive page that works offline.")
    @Nullable
    Path file;

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        Query parsed = Query.parse(query, Place.NOWHERE, engine);
        Map<String, String> variables =
                inputOptions.variables(console, reporter).bindings();
        try (Output output = openOutput(console)) {
            Chart chart = answer(parsed, variables, console, reporter, (duck, rows) -> Chart.of(duck, rows, options));
            String drawing = file == null
                    ? TerminalChart.draw(chart, console.terminals().width(), console.showsColour())
                    : ChartPage.of(chart);
            output.stream().write(drawing.getBytes(StandardCharsets.UTF_8));
            output.commit();
            if (file != null) {
                chart.notes().forEach(reporter::note);
                reporter.summary(chart.type() + " chart written to " + file);
            }
            return 0;
        }
    }

    private Output openOutput(Console console) throws IOException {
        if (file != null && !file.toString().matches("(?is).*\\.html?|-")) {
            throw DecantException.usage(
                    Place.of(file.toString()),
                    "a chart is written as HTML",
                    "end the name in .html; the page has a button that saves an image");
        }
        OutputOptions text = new OutputOptions();
        text.file = file;
        text.format = OutputFormat.TABLE;
        return console.openOutput(text);
    }
}
