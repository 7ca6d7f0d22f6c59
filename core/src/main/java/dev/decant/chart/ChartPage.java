package dev.decant.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.JsonArray;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Charts as one HTML file that fetches nothing but map tiles, and the script and style with which any page can draw. */
public final class ChartPage {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";
    private static final String LEAFLET = "/META-INF/resources/webjars/leaflet/1.9.4/dist/leaflet";

    /** They share one scope, in this order. */
    private static final List<String> SCRIPTS = List.of(
            "elements.js",
            "text.js",
            "colours.js",
            "number-view.js",
            "table-view.js",
            "axes.js",
            "plot-view.js",
            "map-marks.js",
            "map-view.js",
            "image.js",
            "card.js");

    /** The charts are in the page only as JSON, and the policy lets nothing run but the script. */
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en" class="decant-chart-page">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data: %s; style-src %s; script-src %s">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Chart</title>
            <style>%s</style>
            </head>
            <body>
            <main><noscript>This page needs JavaScript.</noscript></main>
            <script id="data" type="application/json">%s</script>
            <script>%s</script>
            </body>
            </html>
            """;

    private ChartPage() {}

    /**
     * The page of one chart.
     *
     * @param chart the JSON of a chart, or of its {@link ChartJson#error}
     * @param tileOrigins the servers from which its map may fetch images
     */
    public static String of(Value chart, Collection<String> tileOrigins) throws IOException {
        String style = style();
        String script = script() + resources("page.js");
        // Without a < nothing in the JSON can end its element.
        String json = chart.toJson().replace("<", "\\u003c");
        return PAGE.formatted(String.join(" ", tileOrigins), hash(style), hash(script), style, json, script);
    }

    /** The page of several charts, under a title and captions that say when and under which filters they were drawn. */
    public static String of(String title, List<String> captions, List<Value> charts, Collection<String> tileOrigins)
            throws IOException {
        Value all = new ObjectBuilder()
                .put("title", ChartJson.text(title))
                .put("captions", ChartJson.texts(captions))
                .put("charts", JsonArray.copyOf(charts))
                .build();
        return of(all, tileOrigins);
    }

    /** Defines {@code DecantChart}, which {@code card.js} describes. It needs neither {@code eval} nor inline styles. */
    public static String script() throws IOException {
        return resources(ECHARTS, LEAFLET + ".js")
                + "const DecantChart = (() => {\n\"use strict\";\n"
                + resources(SCRIPTS.toArray(String[]::new))
                + "return {draw, dispose, element, problemOf};\n})();\n";
    }

    public static String style() throws IOException {
        return resources(LEAFLET + ".css", "chart.css");
    }

    /** A browser hashes the text with its line ends made plain. */
    private static String resources(String... names) throws IOException {
        StringBuilder all = new StringBuilder();
        for (String name : names) {
            try (InputStream text = Objects.requireNonNull(ChartPage.class.getResourceAsStream(name), name)) {
                all.append(new String(text.readAllBytes(), UTF_8).replace("\r\n", "\n"))
                        .append('\n');
            }
        }
        return all.toString();
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
