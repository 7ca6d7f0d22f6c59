package dev.decant.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.serve.ServerContext;
import dev.decant.serve.ServerOptions;
import dev.decant.server.dashboard.ChartRequest;
import dev.decant.server.dashboard.Charts;
import dev.decant.server.dashboard.Dashboard;
import dev.decant.server.query.Queries;
import dev.decant.server.trigger.Triggers;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;

/** The routes, every one of which is behind the {@link Guard}. */
public final class WebServer implements AutoCloseable {
    private final ServerContext context;
    private final Guard guard;
    private final RefusalPage refusal = new RefusalPage();
    private final Dashboard dashboard;
    private final Javalin javalin;

    /** Starts listening. */
    public WebServer(ServerContext context, Triggers triggers, Queries queries, Executor executor) throws IOException {
        this.context = context;
        this.guard = new Guard(context.options(), context.environment());
        dashboard = new Dashboard(context, triggers, guard.token(), executor);
        int port = wantedPort(context);
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        // Jetty finds its own parts through this loader, and its threads inherit it.
        thread.setContextClassLoader(WebServer.class.getClassLoader());
        try {
            javalin = Javalin.create(config -> {
                config.startup.startupWatcherEnabled = false;
                config.http.compressionStrategy = CompressionStrategy.NONE;
                config.http.defaultContentType = "text/plain; charset=utf-8";
                config.http.prefer405over404 = true;
                route(config.routes, triggers, new QueryEndpoint(queries, dashboard));
            });
            listen(port);
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    public String url() {
        String host = context.options().host;
        String name = host.equals("0.0.0.0") || host.equals("::")
                ? "localhost"
                : host.contains(":") ? "[" + host + "]" : host;
        String origin = guard.publicOrigin().isEmpty() ? "http://" + name + ":" + javalin.port() : guard.publicOrigin();
        return origin + "/?token=" + URLEncoder.encode(guard.token(), UTF_8);
    }

    public int port() {
        return javalin.port();
    }

    @Override
    public void close() {
        javalin.stop();
        dashboard.close();
    }

    private void route(RoutesConfig routes, Triggers triggers, QueryEndpoint query) {
        routes.before(guard::check);
        routes.get("/healthz", request -> request.result("ok\n"));
        routes.post(PushEndpoint.PATH, new PushEndpoint(context, triggers)::accept);
        routes.get("/", request -> {
            Guard.allowImages(request, triggers.project().charts().tileOrigins());
            page(request, dashboard.charts());
        });
        RunEndpoint runs = new RunEndpoint(triggers, context.secrets());
        routes.post("/run", runs::accept);
        routes.post("/cancel", runs::cancel);
        routes.get("/query", request -> page(request, query.page()));
        routes.post("/query", query::answer);
        routes.post("/query/cancel", query::cancel);
        routes.get("/tables/{name}/cell", request -> cell(request, dashboard));
        routes.get("/tables", request -> page(request, dashboard.tables()));
        routes.get("/graph", request -> page(request, dashboard.graph()));
        routes.get("/runs", request -> page(request, dashboard.runs(request::queryParam)));
        routes.get("/tables/{name}", request -> {
            Optional<String> table = dashboard.table(request.pathParam("name"), request::queryParam);
            page(request.status(table.isPresent() ? 200 : 404), table.isPresent() ? table.get() : dashboard.absent());
        });
        routes.get("/charts/{name}", request -> chartData(request, dashboard, false));
        routes.get("/filters/{name}", request -> chartData(request, dashboard, true));
        dashboard
                .assets()
                .forEach(asset -> routes.get(
                        asset.path(),
                        request -> request.contentType(asset.type())
                                .header("Cache-Control", "private, max-age=31536000, immutable")
                                .result(asset.bytes())));
        routes.exception(
                HttpResponseException.class,
                (refused, request) -> refusal.send(request, refused.getStatus(), String.valueOf(refused.getMessage())));
        routes.exception(Exception.class, (failure, request) -> {
            DecantException error = Failures.explain(failure);
            refusal.send(request, 500, context.secrets().redact(error.getMessage() + "\nhint: " + error.remedy()));
        });
    }

    private static void chartData(Context request, Dashboard dashboard, boolean isFilter)
            throws IOException, InterruptedException {
        Charts.Reply reply = dashboard
                .chart(new ChartRequest(isFilter, request.pathParam("name"), request.queryParamMap()))
                .orElseThrow(
                        () -> new HttpResponseException(404, "There is no such " + (isFilter ? "filter." : "chart.")));
        request.status(reply.isFinal() ? 200 : 202)
                .contentType("application/json")
                .result(reply.json().getBytes(UTF_8));
    }

    private static void page(Context request, String html) {
        request.contentType("text/html; charset=utf-8").result(html.getBytes(UTF_8));
    }

    private static void cell(Context request, Dashboard dashboard) throws IOException {
        String text = dashboard
                .cell(
                        request.pathParam("name"),
                        String.valueOf(request.queryParam("commit")),
                        position(request, "row"),
                        (int) Math.min(Integer.MAX_VALUE, position(request, "column")))
                .orElseThrow(() -> new HttpResponseException(
                        404, "The table has changed since this cell was shown. Open it again."));
        request.result(text.getBytes(UTF_8));
    }

    private static long position(Context request, String parameter) {
        String text = String.valueOf(request.queryParam(parameter));
        if (!text.matches("\\d{1,18}")) {
            throw new HttpResponseException(400, "The " + parameter + " is not a whole number.");
        }
        return Long.parseLong(text);
    }

    private void listen(int port) {
        String host = context.options().host;
        try {
            javalin.start(host, port);
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw DecantException.usage(
                    "cannot listen on " + host + ", port " + port + ": "
                            + Objects.requireNonNullElse(cause.getMessage(), "there is no such address"),
                    "choose another --port (0 takes a free one) or --host");
        }
    }

    private static int wantedPort(ServerContext context) {
        Integer given = context.options().port;
        String port = given != null
                ? given.toString()
                : context.environment().getOrDefault("PORT", Integer.toString(ServerOptions.USUAL_PORT));
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 0xFFFF) {
            throw DecantException.usage("'" + port + "' is not a port", "give --port a number up to 65535");
        }
        return Integer.parseInt(port);
    }
}
