package dev.decant.server.dashboard;

import static java.util.stream.Collectors.joining;

import dev.decant.chart.Chart;
import dev.decant.chart.ChartJson;
import dev.decant.chart.Viewport;
import dev.decant.chart.filter.Filter;
import dev.decant.chart.filter.FilterValues;
import dev.decant.destination.TableName;
import dev.decant.error.Failures;
import dev.decant.flow.digest.ContentHash;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.project.DeclaredChart;
import dev.decant.project.ProjectCharts;
import dev.decant.query.Query;
import dev.decant.query.QueryRunner;
import dev.decant.query.TableCopies;
import dev.decant.serve.ServerContext;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The project's charts and filters. Each is worked out again only when what it reads may have changed. */
public final class Charts {
    /**
     * The place of a chart or a filter on the page.
     *
     * @param version tells the page when to fetch the data again
     * @param variables those of filters that it depends on, with spaces between them
     * @param awaited the table that must be loaded first, if there is one
     * @param doubt why its rows may be old, if they may
     */
    record Card(
            String path,
            String heading,
            String version,
            String variables,
            String awaited,
            String doubt,
            @Nullable Problem mistake) {}

    /** The JSON of a chart, a filter or an error. Until it is final, the page must ask again. */
    public record Reply(String json, boolean isFinal) {}

    /** Gives the state of the project and its tables as it is at each call. */
    @FunctionalInterface
    interface Source {
        PageData now() throws IOException;
    }

    /** A chart's or a filter's own queries, and the filters that they read. */
    private record Inputs(List<Query> queries, List<Filter> filters) {}

    @FunctionalInterface
    private interface Drawing {
        Value draw(FilterValues filters) throws IOException;
    }

    private static final Reply PENDING = new Reply("null", false);

    private final ServerContext context;
    private final Warehouse warehouse;
    private final Source source;
    private final TableCopies copies;
    private final ChartJobs jobs = new ChartJobs();

    Charts(ServerContext context, Warehouse warehouse, TableCopies copies, Source source) {
        this.context = context;
        this.warehouse = warehouse;
        this.copies = copies;
        this.source = source;
    }

    /** The values of {@code charts.html}. */
    Map<String, Object> page(PageData data, Map<TableName, TableStates.State> states) {
        ProjectCharts declared = data.project().charts();
        List<Card> numbers = new ArrayList<>();
        List<Card> others = new ArrayList<>();
        declared.charts().forEach((name, chart) -> {
            String title = String.valueOf(chart.options.title);
            Card card = chart.mistake()
                    .map(mistake -> new Card(Formats.pathPart(name), title, "", "", "", "", data.problem(mistake)))
                    .orElseGet(() -> card(name, title, chart.query(), data, states));
            (chart.options.type == ChartType.NUMBER ? numbers : others).add(card);
        });
        List<Card> filters = declared.filters().values().stream()
                .map(filter -> card(filter.name(), filter.title(), filter.query(), data, states))
                .toList();
        return Map.of(
                "numbers",
                numbers,
                "charts",
                others,
                "hasCharts",
                !declared.charts().isEmpty(),
                "filters",
                filters,
                "tiles",
                String.join(" ", declared.tileOrigins()),
                "summary",
                TableViews.summary(data, states));
    }

    /** Nothing if the project has no such chart or filter. */
    public Optional<Reply> reply(ChartRequest request) throws IOException, InterruptedException {
        String page = request.page();
        String asker = (page == null ? UUID.randomUUID() : page) + request.path();
        for (int outdated = 0; ; ) {
            Optional<Reply> reply = attempt(asker, request, source.now());
            if (page != null || reply.isEmpty() || reply.get().isFinal()) {
                return reply;
            }
            // The second answer was begun after the request came, and under steady loads there is no newer one.
            if (!reply.get().equals(PENDING) && ++outdated == 2) {
                return Optional.of(new Reply(reply.get().json(), true));
            }
        }
    }

    private Optional<Reply> attempt(String asker, ChartRequest request, PageData data) throws InterruptedException {
        ProjectCharts declared = data.project().charts();
        Filter filter = request.isFilter() ? declared.filters().get(request.name()) : null;
        DeclaredChart chart = request.isFilter() ? null : declared.charts().get(request.name());
        try {
            if (filter != null) {
                return Optional.of(ask(
                        asker,
                        request,
                        request.viewport(false),
                        filter.query(),
                        data,
                        values -> values.toJson(filter)));
            }
            if (chart != null) {
                Query query = chart.query();
                Viewport viewport = request.viewport(
                        query.select().mayShuffle(query.options().isLocal()));
                // The page knows which filters the chart ignores, and need not ask again when one of those changes.
                Drawing drawing = values -> ChartJson.filtered(
                        values.read(query, (duck, rows) -> Chart.of(duck, rows, chart.options, viewport)),
                        values.describeUsedBy(query),
                        List.of());
                return Optional.of(ask(asker, request, viewport, query, data, drawing));
            }
            return Optional.empty();
        } catch (RuntimeException failure) {
            Problem problem = data.problem(Failures.explain(failure));
            String title = chart == null ? request.name() : String.valueOf(chart.options.title);
            return Optional.of(new Reply(
                    problem.toJson()
                            .with(JsonString.of("title"), JsonString.of(title))
                            .toJson(),
                    true));
        }
    }

    private Reply ask(
            String asker,
            ChartRequest request,
            Viewport viewport,
            @Nullable Query query,
            PageData data,
            Drawing drawing)
            throws InterruptedException {
        Inputs inputs = inputsOf(query, data);
        Map<String, String> values = request.valuesOf(inputs.filters());
        Map<String, String> variables = new HashMap<>(data.project().bindings());
        variables.putAll(values);
        QueryRunner runner = new QueryRunner(
                warehouse,
                data.project().folder(),
                variables,
                context.environment(),
                context.reporter(),
                // Without filters, a query runs only once for each commit.
                inputs.filters().isEmpty() ? null : copies);
        FilterValues filters =
                new FilterValues(data.project().charts().filters().values(), runner);
        ChartJobs.Question question = new ChartJobs.Question(data.project(), request.path(), values, viewport);
        return jobs.ask(
                        asker,
                        question,
                        version(inputs, data),
                        () -> drawing.draw(filters).toJson())
                .map(answer -> new Reply(answer.json(), answer.isCurrent()))
                .orElse(PENDING);
    }

    private Card card(
            String name, String title, @Nullable Query query, PageData data, Map<TableName, TableStates.State> states) {
        Inputs inputs = inputsOf(query, data);
        List<TableName> tables = inputs.queries().stream()
                .filter(one -> one.options().isLocal())
                .flatMap(one -> one.select().tables().stream())
                .distinct()
                .sorted(Comparator.comparing(TableName::toString))
                .toList();
        String doubt = tables.stream()
                .flatMap(table -> Stream.ofNullable(states.get(table))
                        .filter(state -> state.status().isBehind())
                        .map(state -> table + ": " + state.status().label.toLowerCase(Locale.ROOT)))
                .collect(joining("; "));
        String awaited = tables.stream()
                .filter(table -> data.declared().containsKey(table)
                        && data.identityOf(table).isEmpty())
                .map(TableName::toString)
                .findFirst()
                .orElse("");
        String variables = inputs.filters().stream()
                .flatMap(filter -> filter.variables().stream())
                .collect(joining(" "));
        return new Card(
                Formats.pathPart(name),
                title,
                version(inputs, data),
                variables,
                awaited,
                doubt.isEmpty() ? "" : "May be old (" + doubt + ").",
                null);
    }

    private static Inputs inputsOf(@Nullable Query query, PageData data) {
        List<Filter> filters = query == null
                ? List.of()
                : FilterValues.usedBy(query, data.project().charts().filters().values());
        return new Inputs(
                Stream.concat(Stream.ofNullable(query), filters.stream().flatMap(one -> Stream.ofNullable(one.query())))
                        .toList(),
                filters);
    }

    private String version(Inputs inputs, PageData data) {
        return System.identityHashCode(data.project())
                + inputs.queries().stream()
                        .map(query -> "-" + version(query, data))
                        .collect(joining());
    }

    /** Another engine's tables may be any that we load. */
    private String version(Query query, PageData data) {
        String tables = ContentHash.of(data.histories().keySet().stream()
                .flatMap(table -> Stream.of(table, table.rejects()))
                .filter(query.select()::mayRead)
                .map(data::identityOf)
                .collect(joining(" ")));
        long elsewhere =
                query.options().isLocal() ? 0 : data.triggers().runner().changes();
        boolean changesUnseen = query.options().isLocal()
                && (query.select().readsTime() || query.select().readsFiles(data.names()));
        return tables + "-" + elsewhere + "-"
                + context.clock()
                        .instant()
                        .truncatedTo(changesUnseen ? ChronoUnit.MINUTES : ChronoUnit.DAYS)
                        .getEpochSecond();
    }
}
