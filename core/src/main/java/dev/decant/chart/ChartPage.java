package dev.decant.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;

/** A chart as one HTML file that fetches nothing, and the script and style with which any page can draw one. */
public final class ChartPage {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";

    /** The chart is in the page only as JSON, and the policy lets nothing run but the script. */
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en" class="decant-chart-page">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src %s; script-src %s">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Chart</title>
            <style>%s</style>
            </head>
            <body>
            <main id="chart" class="decant-chart"><noscript>This chart needs JavaScript.</noscript></main>
            <script id="data" type="application/json">%s</script>
            <script>%s</script>
            </body>
            </html>
            """;

    private static final String START = """
            const chart = JSON.parse(document.getElementById("data").textContent);
            document.title = chart.title;
            DecantChart.draw(document.getElementById("chart"), chart);
            """;

    private ChartPage() {}

    public static String of(Chart chart) throws IOException {
        String style = style();
        String script = script() + START;
        // Without a < nothing in the JSON can end its element.
        String json = chart.toJson().toJson().replace("<", "\\u003c");
        return PAGE.formatted(hash(style), hash(script), style, json, script);
    }

    /** Defines {@code DecantChart.draw(element, chart)}, which needs neither {@code eval} nor inline styles. */
    public static String script() throws IOException {
        return resource(ECHARTS) + "\n" + resource("chart.js");
    }

    /** The colours and the tooltip of an element of class {@code decant-chart}. */
    public static String style() throws IOException {
        return resource("chart.css");
    }

    /** A browser hashes the text with its line ends made plain. */
    private static String resource(String name) throws IOException {
        try (InputStream text = Objects.requireNonNull(ChartPage.class.getResourceAsStream(name), name)) {
            return new String(text.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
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
