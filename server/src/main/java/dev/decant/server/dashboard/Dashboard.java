package dev.decant.server.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.options.ChartOptions;
import dev.decant.query.TableCopies;
import dev.decant.serve.ServerContext;
import dev.decant.server.query.Queries;
import dev.decant.server.trigger.Triggers;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.StringReader;
import java.net.URLEncoder;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renders the pages. An open page fetches itself again each second, so nothing here may be slow twice. An address gives
 * the values of the request's parameters.
 */
public final class Dashboard implements AutoCloseable {
    private static final List<String> PAGES = List.of("charts", "query", "tables", "table", "graph", "runs", "absent");
    private static final int RUNS_PER_PAGE = 100;
    private static final int RUNS_UNDER_A_TABLE = 10;

    record Tab(String name, String path, boolean current) {}

    private final ServerContext context;
    private final Triggers triggers;
    private final String token;
    private final Histories histories;
    private final RemoteRecords remote;
    private final TableStates states;
    private final TableCopies copies;
    private final Charts charts;
    private final Previews previews;
    private final Graph graph = new Graph();
    private final Completions completions = new Completions();
    private final Assets assets = new Assets();
    private final Map<String, com.samskivert.mustache.Template> templates = new HashMap<>();

    public Dashboard(ServerContext context, Triggers triggers, String token, Executor executor) throws IOException {
        this.context = context;
        this.triggers = triggers;
        this.token = URLEncoder.encode(token, UTF_8);
        Warehouse warehouse = Warehouse.at(context.folder());
        histories = new Histories(warehouse, triggers.runner());
        remote = new RemoteRecords(context.clock(), executor);
        states = new TableStates(warehouse);
        copies = new TableCopies(warehouse);
        charts = new Charts(context, warehouse, copies, this::data);
        previews = new Previews(warehouse);
        Mustache.Compiler compiler = Mustache.compiler()
                .emptyStringIsFalse(true)
                .withLoader(name -> new StringReader(Assets.read(name + ".html")));
        for (String page : PAGES) {
            templates.put(page, compiler.compile(Assets.read("frame.html").replace("{{>page}}", "{{>" + page + "}}")));
        }
    }

    public List<Assets.Asset> assets() {
        return assets.all();
    }

    public String charts() throws IOException {
        PageData data = data();
        return render("charts", "Charts", data, charts.page(data, states.all(data)));
    }

    /** See {@link Charts#reply}. */
    public Optional<Charts.Reply> chart(ChartRequest request) throws IOException, InterruptedException {
        return charts.reply(request);
    }

    public String query() throws IOException {
        PageData data = data();
        return render(
                "query",
                "Query",
                data,
                Map.of(
                        "schema", completions.of(data),
                        "seconds", Queries.TIME_LIMIT.toSeconds(),
                        "chartTypes", EnumSet.complementOf(EnumSet.of(ChartOptions.ChartType.TABLE))));
    }

    /** The JSON of a query's error. Its hint names the page's own controls rather than the flags of a chart. */
    public String queryProblem(DecantException error) {
        String hint = error.remedy()
                .replace("--latitude", "y")
                .replace("--longitude", "x")
                .replaceAll("--(type|x|y|series)\\b", "$1");
        return Problem.of(context.secrets().redact(error.reason()), hint)
                .toJson()
                .toJson();
    }

    public String tables() throws IOException {
        PageData data = data();
        Map<TableName, TableStates.State> all = states.all(data);
        List<TableViews.View> views = all.keySet().stream()
                .map(name -> TableViews.of(name, data, all))
                .toList();
        return render("tables", "Tables", data, Map.of("tables", views));
    }

    public Optional<String> table(String text, UnaryOperator<@Nullable String> address) throws IOException {
        PageData data = data();
        TableName name = named(text, data.names().stream()).orElse(null);
        if (name == null) {
            return Optional.empty();
        }
        return Optional.of(render(
                "table",
                text,
                data,
                Map.of(
                        "table", TableViews.of(name, data, states.all(data)),
                        "details", TableViews.details(name, data, previews, address),
                        "select", URLEncoder.encode("SELECT * FROM " + completions.spell(name), UTF_8),
                        "history", RunViews.of(data, name::equals, RUNS_UNDER_A_TABLE, address))));
    }

    /** See {@link Previews#cell}. */
    public Optional<String> cell(String table, String identity, long row, int column) throws IOException {
        Optional<TableName> name =
                named(table, histories.get().tables().keySet().stream().flatMap(one -> Stream.of(one, one.rejects())));
        return name.isEmpty() ? Optional.empty() : previews.cell(name.get(), identity, row, column);
    }

    public String graph() throws IOException {
        PageData data = data();
        return render("graph", "Graph", data, Map.of("graph", graph.of(data, states.all(data))));
    }

    public String runs(UnaryOperator<@Nullable String> address) throws IOException {
        PageData data = data();
        return render("runs", "Runs", data, Map.of("history", RunViews.of(data, name -> true, RUNS_PER_PAGE, address)));
    }

    /** The page of a table that there is not. */
    public String absent() throws IOException {
        return render("absent", "No such table", data(), Map.of());
    }

    @Override
    public void close() {
        copies.close();
    }

    private static Optional<TableName> named(String text, Stream<TableName> names) {
        return names.filter(name -> name.toString().equals(text)).findFirst();
    }

    private PageData data() throws IOException {
        return PageData.of(triggers, histories, remote, context.secrets());
    }

    private String render(String page, String title, PageData data, Map<String, Object> own) {
        Map<String, Object> values = new HashMap<>(own);
        values.put("title", title);
        values.put("project", String.valueOf(context.folder().getFileName()));
        values.put("token", token);
        values.put("bundles", page.equals("query") ? List.of(assets.common, assets.query) : List.of(assets.common));
        values.put("canRun", !data.declared().isEmpty());
        values.put("busy", !data.activity().isIdle());
        values.put("mistakes", triggers.mistakes().stream().map(data::problem).toList());
        values.put(
                "tabs",
                List.of(
                        new Tab("Charts", "/", page.equals("charts")),
                        new Tab("Query", "/query", page.equals("query")),
                        new Tab("Tables", "/tables", page.startsWith("table")),
                        new Tab("Graph", "/graph", page.equals("graph")),
                        new Tab("Runs", "/runs", page.equals("runs"))));
        return Objects.requireNonNull(templates.get(page)).execute(values);
    }
}
