package dev.decant.server.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.chart.ChartPage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** The pages' scripts and styles, which are read from the jars and joined into a few files. */
public final class Assets {
    private static final String CODEMIRROR = "/META-INF/resources/webjars/codemirror/5.65.21/";

    /** A script or a style. Its path changes with its content. */
    public record Asset(String path, String type, byte[] bytes) {}

    /** What a page links to. */
    record Bundle(Asset script, Asset style) {}

    final Bundle common;

    /** Only the Query page needs an editor. */
    final Bundle query;

    Assets() throws IOException {
        common = bundle(
                ChartPage.script() + read("dashboard.js", "controls.js", "graph.js", "filters.js", "charts.js"),
                ChartPage.style() + read("dashboard.css", "charts.css"));
        query = bundle(
                read(
                        CODEMIRROR + "lib/codemirror.js",
                        CODEMIRROR + "mode/sql/sql.js",
                        CODEMIRROR + "addon/hint/show-hint.js",
                        CODEMIRROR + "addon/edit/matchbrackets.js",
                        CODEMIRROR + "addon/display/placeholder.js",
                        "query.js"),
                read(CODEMIRROR + "lib/codemirror.css", CODEMIRROR + "addon/hint/show-hint.css", "query.css"));
    }

    public List<Asset> all() {
        return List.of(common.script(), common.style(), query.script(), query.style());
    }

    static String read(String... names) throws IOException {
        StringJoiner all = new StringJoiner("\n");
        for (String name : names) {
            try (InputStream text = Objects.requireNonNull(Assets.class.getResourceAsStream(name), name)) {
                all.add(new String(text.readAllBytes(), UTF_8));
            }
        }
        return all.toString();
    }

    private static Bundle bundle(String script, String style) {
        return new Bundle(asset("js", "text/javascript", script), asset("css", "text/css", style));
    }

    private static Asset asset(String ending, String type, String text) {
        return new Asset(
                "/assets/" + Integer.toHexString(text.hashCode()) + "." + ending,
                type + "; charset=utf-8",
                text.getBytes(UTF_8));
    }
}
