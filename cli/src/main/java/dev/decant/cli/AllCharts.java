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
import dev.decant.json.Value;
import dev.decant.output.TerminalText;
import dev.decant.project.DeclaredChart;
import dev.decant.project.Project;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** Every chart of a project, drawn under the same filters. One that fails is reported, and the others go on. */
final class AllCharts {
    private final Project project;
    private final List<Drawn> drawn = new ArrayList<>();

    /** The JSON of each chart, or of its failure. */
    private final List<Value> cards = new ArrayList<>();

    private final Set<String> filtersUsed = new LinkedHashSet<>();
    private int exitCode;

    /** A chart, and the filters that are set but do not apply to it. */
    private record Drawn(Chart chart, List<String> ignored) {}

    AllCharts(Project project, FilterValues filters, boolean isPage, TerminalReporter reporter) throws IOException {
        this.project = project;
        if (project.charts().charts().isEmpty()) {
            throw DecantException.usage("decant.yaml declares no charts", "add one under 'charts:'");
        }
        for (DeclaredChart chart : project.charts().charts().values()) {
            try {
                if (isPage) {
                    chart.options.requireNoSecret(reporter.secrets()::redact);
                }
                Chart one = filters.read(chart.query(), (duck, rows) -> Chart.of(duck, rows, chart.options));
                List<String> settings = filters.describeUsedBy(chart.query());
                List<String> ignored = filters.ignoredBy(chart.query());
                filtersUsed.addAll(settings);
                drawn.add(new Drawn(one, ignored));
                cards.add(ChartJson.filtered(one, settings, ignored));
            } catch (DecantException failure) {
                String title = reporter.secrets().redact(String.valueOf(chart.options.title));
                reporter.error(
                        failure.place().equals(Place.NOWHERE)
                                ? new DecantException(
                                        failure.failure(), chart.place(), failure.reason(), failure.remedy(), failure)
                                : failure);
                // The reason may quote SQL and paths, which are not for those whom the page is shared with.
                cards.add(ChartJson.error(title, "This chart could not be drawn."));
                exitCode = failure.failure().exitCode();
            }
        }
    }

    int count() {
        return drawn.size();
    }

    /** That of the last failure, or 0. */
    int exitCode() {
        return exitCode;
    }

    String page() throws IOException {
        List<String> captions = new ArrayList<>(filtersUsed);
        captions.add(DateTimeFormatter.ofPattern("'drawn' uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT)
                .format(ZonedDateTime.now(ZoneOffset.UTC)));
        return ChartPage.of(
                String.valueOf(project.folder().getFileName()),
                captions,
                cards,
                project.charts().tileOrigins());
    }

    String text(Console console) throws IOException {
        StringJoiner all = new StringJoiner("\n");
        if (!filtersUsed.isEmpty()) {
            all.add(TerminalText.harmless(String.join("; ", filtersUsed)) + "\n");
        }
        for (Drawn one : drawn) {
            String note = one.ignored().isEmpty()
                    ? ""
                    : TerminalText.harmless("Not filtered by " + String.join(", ", one.ignored()) + ".") + "\n";
            all.add(TerminalChart.draw(one.chart(), console.terminals().width(), console.showsColour()) + note);
        }
        return all.toString();
    }
}
