package dev.decant.cli;

import dev.decant.chart.Chart;
import dev.decant.chart.ChartJson;
import dev.decant.chart.ChartPage;
import dev.decant.chart.TerminalChart;
import dev.decant.chart.filter.FilterValues;
import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ChartOptions;
import dev.decant.options.EngineOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.OutputOptions;
import dev.decant.project.DeclaredChart;
import dev.decant.project.InvalidProject;
import dev.decant.project.Project;
import dev.decant.query.Query;
import dev.decant.query.QueryRunner;
import dev.decant.report.Words;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "chart",
        description = {
            "Draw a query's result, in the terminal or as an HTML file.",
            "QUERY may also be the name of a chart in decant.yaml, whose filters --var sets."
        },
        footer = {
            "  decant chart 'SELECT city, avg(rating) FROM shops GROUP BY 1 ORDER BY 2 DESC'",
            "  decant chart 'SELECT fare FROM input' trips.csv --out fares.html",
            "  decant chart --all --var city=Oakland --out oakland.html"
        })
final class ChartCommand extends Subcommand {
    @Mixin
    final ChartOptions options = new ChartOptions();

    @Option(names = "--out", paramLabel = "FILE.html", description = "Write one interactive page that works offline.")
    @Nullable
    Path file;

    @Option(names = "--all", description = "Draw every chart of decant.yaml, in place of a QUERY.")
    boolean all;

    @Spec
    CommandSpec spec;

    @Mixin
    final QueryOptions query = new QueryOptions();

    @Override
    List<String> prepare(List<String> arguments) {
        return QueryOptions.protectQuery(arguments);
    }

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        if (all) {
            return drawAll(console, reporter);
        }
        if (query.text.isEmpty()) {
            throw DecantException.usage("chart needs a QUERY", "give a query or a chart's name, or --all");
        }
        if (!DeclaredChart.isName(query.text)) {
            Map<String, String> variables =
                    query.reading.variables(console, reporter).bindings();
            return draw(query.parse(console), options, variables, List.of(), console, reporter);
        }
        Project project = readProject(console, reporter);
        DeclaredChart chart = named(project.charts().charts());
        chart.override(spec.commandLine().getParseResult().matchedOptions());
        FilterValues filters = filtersOf(project, console, reporter);
        FilterValues.Bound bound = filters.bind(chart.query());
        List<String> settings = filters.describeUsedBy(chart.query());
        settings.forEach(reporter::note);
        return draw(bound.query(), chart.options, bound.variables(), settings, console, reporter);
    }

    private int drawAll(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        CommandSpec chartKeys = CommandSpec.forAnnotatedObject(new ChartOptions())
                .addMixin("engine", CommandSpec.forAnnotatedObject(new EngineOptions()));
        if (!query.text.isEmpty()
                || spec.commandLine().getParseResult().matchedOptions().stream()
                        .anyMatch(flag -> chartKeys.findOption(flag.longestName()) != null)) {
            throw DecantException.usage(
                    "--all draws the charts as decant.yaml declares them",
                    "give it no QUERY, and no option of a single chart; --var sets a filter");
        }
        Project project = readProject(console, reporter);
        try (Output output = openOutput(console)) {
            AllCharts charts = new AllCharts(project, filtersOf(project, console, reporter), file != null, reporter);
            write(file == null ? charts.text(console) : charts.page(), output);
            if (file != null) {
                reporter.summary(Words.count(charts.count(), "chart") + " written to " + file);
            }
            return charts.exitCode();
        }
    }

    private Project readProject(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        return Project.read(
                existingProjectFolder(console), query.reading.template, console.environment(), reporter.secrets());
    }

    private static FilterValues filtersOf(Project project, Console console, TerminalReporter reporter) {
        Path folder = project.folder();
        return new FilterValues(
                project.charts().filters().values(),
                new QueryRunner(Warehouse.at(folder), folder, project.bindings(), console.environment(), reporter));
    }

    private DeclaredChart named(Map<String, DeclaredChart> charts) {
        DeclaredChart chart = charts.get(query.text);
        if (chart == null) {
            throw DecantException.usage(
                    "decant.yaml declares no chart " + query.text,
                    Arguments.suggest(query.text, charts.keySet())
                            + "give the name of one under 'charts:', or a query such as 'FROM " + query.text + "'");
        }
        return chart;
    }

    private int draw(
            Query parsed,
            ChartOptions look,
            Map<String, String> variables,
            List<String> settings,
            Console console,
            TerminalReporter reporter)
            throws IOException {
        if (file != null) {
            look.requireNoSecret(reporter.secrets()::redact);
        }
        try (Output output = openOutput(console)) {
            Chart chart = query.answer(
                    parsed,
                    existingProjectFolder(console),
                    variables,
                    console,
                    reporter,
                    (duck, rows) -> Chart.of(duck, rows, look));
            String drawing = file == null
                    ? TerminalChart.draw(chart, console.terminals().width(), console.showsColour())
                    : ChartPage.of(
                            ChartJson.filtered(chart, settings, List.of()),
                            look.tileOrigin().stream().toList());
            write(drawing, output);
            if (file != null) {
                chart.notes().forEach(reporter::note);
                reporter.summary(chart.type() + " chart written to " + file);
            }
            return 0;
        }
    }

    private static void write(String drawing, Output output) throws IOException {
        output.stream().write(drawing.getBytes(StandardCharsets.UTF_8));
        output.commit();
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
