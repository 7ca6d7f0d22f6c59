package dev.decant.server.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.decant.chart.ChartPage;
import dev.decant.serve.ServerContext;
import dev.decant.server.trigger.Triggers;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Renders the pages. An open page fetches itself again each second, so nothing here may be slow twice. */
public final class Dashboard {
    private static final List<String> PAGES = List.of("charts", "tables", "table", "graph", "runs", "absent");

    /** A script or a style. Its path changes with its content. */
    public record Asset(String path, String type, byte[] bytes) {}

    record Tab(String name, String path, boolean current) {}

    private final ServerContext context;
    private final Triggers triggers;
    private final String token;
    private final Histories histories;
    private final Charts charts;
    private final Previews previews;
    private final Asset script;
    private final Asset style;
    private final Map<String, com.samskivert.mustache.Template> templates = new HashMap<>();

    public Dashboard(ServerContext context, Triggers triggers, String token) throws IOException {
        this.context = context;
        this.triggers = triggers;
        this.token = URLEncoder.encode(token, UTF_8);
        Warehouse warehouse = Warehouse.at(context.folder());
        histories = new Histories(warehouse, triggers.runner());
        charts = new Charts(context, warehouse, this::scene);
        previews = new Previews(warehouse);
        script = asset(
                "js",
                "text/javascript",
                ChartPage.script() + resource("dashboard.js") + resource("filters.js") + resource("charts.js"));
        style = asset("css", "text/css", ChartPage.style() + resource("dashboard.css") + resource("charts.css"));
        Mustache.Compiler compiler = Mustache.compiler()
                .emptyStringIsFalse(true)
                .withLoader(name -> new StringReader(resource(name + ".html")));
        for (String page : PAGES) {
            templates.put(page, compiler.compile(resource("frame.html").replace("{{>page}}", "{{>" + page + "}}")));
        }
    }

    public List<Asset> assets() {
        return List.of(script, style);
    }

    public String charts() throws IOException {
        PageData scene = scene();
        return render("charts", "Charts", scene, charts.page(scene));
    }

    /** See {@link Charts#reply}. */
    public Optional<Charts.Reply> chart(ChartRequest request) throws IOException, InterruptedException {
        return charts.reply(request);
    }

    public String tables() throws IOException {
        PageData scene = scene();
        return render("tables", "Tables", scene, Map.of("tables", TableViews.all(scene)));
    }

    public Optional<String> table(String text) throws IOException {
        PageData scene = scene();
        return scene.names().stream()
                .filter(name -> name.toString().equals(text))
                .findFirst()
                .map(name -> render(
                        "table",
                        text,
                        scene,
                        Map.of(
                                "table", TableViews.of(name, scene),
                                "details", TableViews.details(name, scene, previews),
                                "runs", RunViews.latest(scene, name::equals, 10))));
    }

    public String graph() throws IOException {
        PageData scene = scene();
        return render("graph", "Graph", scene, Map.of("graph", Graph.of(scene)));
    }

    public String runs() throws IOException {
        PageData scene = scene();
        return render("runs", "Runs", scene, Map.of("runs", RunViews.latest(scene, name -> true, 100)));
    }

    /** The page of a table that there is not. */
    public String absent() throws IOException {
        return render("absent", "No such table", scene(), Map.of());
    }

    private PageData scene() throws IOException {
        return PageData.of(triggers, histories, context.secrets());
    }

    private String render(String page, String title, PageData scene, Map<String, Object> own) {
        Map<String, Object> values = new HashMap<>(own);
        values.put("title", title);
        values.put("project", String.valueOf(context.folder().getFileName()));
        values.put("token", token);
        values.put("script", script.path());
        values.put("style", style.path());
        values.put("canRun", !scene.declared().isEmpty());
        values.put("busy", !scene.progress().isEmpty());
        values.put("mistakes", triggers.mistakes().stream().map(scene::problem).toList());
        values.put(
                "tabs",
                List.of(
                        new Tab("Charts", "/", page.equals("charts")),
                        new Tab("Tables", "/tables", page.startsWith("table")),
                        new Tab("Graph", "/graph", page.equals("graph")),
                        new Tab("Runs", "/runs", page.equals("runs"))));
        return Objects.requireNonNull(templates.get(page)).execute(values);
    }

    private static Asset asset(String ending, String type, String text) {
        return new Asset(
                "/assets/" + Integer.toHexString(text.hashCode()) + "." + ending,
                type + "; charset=utf-8",
                text.getBytes(UTF_8));
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = Objects.requireNonNull(Dashboard.class.getResourceAsStream(name), name)) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }
}
