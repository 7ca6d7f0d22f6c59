package dev.decant.server.query;

import dev.decant.error.DecantException;
import dev.decant.json.Json;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import java.util.Set;

/**
 * What the Query page asks for.
 *
 * @param id chosen by the page, which can then cancel it
 * @param wanted {@value #ROWS}, {@value #CHART}, or the ending of a file to download
 * @param chart the chart's type and columns; what is empty is chosen from the result
 */
public record QueryRequest(String id, String sql, String wanted, ChartChoice chart) {
    static final String ROWS = "rows";
    static final String CHART = "chart";
    private static final Set<String> DOWNLOADS = Set.of("csv", "xlsx", "parquet", "jsonl");

    record ChartChoice(String type, String x, String y, String series) {}

    public static QueryRequest parse(String json) {
        Value request;
        try {
            request = Json.parse(json);
        } catch (RuntimeException notJson) {
            throw DecantException.usage("the request is not JSON", "reload the page");
        }
        String wanted = text(request, "wanted");
        if (!wanted.equals(ROWS) && !wanted.equals(CHART) && !DOWNLOADS.contains(wanted)) {
            throw DecantException.usage("a query cannot give '" + wanted + "'", "reload the page");
        }
        return new QueryRequest(
                text(request, "id"),
                text(request, "sql"),
                wanted,
                new ChartChoice(
                        text(request, "type"), text(request, "x"), text(request, "y"), text(request, "series")));
    }

    public boolean isDownload() {
        return DOWNLOADS.contains(wanted);
    }

    /** On one line. */
    String toJson() {
        return new ObjectBuilder()
                .put("sql", JsonString.of(sql))
                .put("wanted", JsonString.of(wanted))
                .put("type", JsonString.of(chart.type()))
                .put("x", JsonString.of(chart.x()))
                .put("y", JsonString.of(chart.y()))
                .put("series", JsonString.of(chart.series()))
                .build()
                .toJson();
    }

    static String text(Value object, String key) {
        return object instanceof JsonObject members && members.get(key) instanceof JsonString text
                ? text.toString()
                : "";
    }
}
