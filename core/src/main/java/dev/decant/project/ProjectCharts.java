package dev.decant.project;

import dev.decant.chart.filter.Filter;
import dev.decant.error.DecantException;
import java.util.List;
import java.util.Map;

/**
 * The charts and filters of a project file, each by name and in the file's order.
 *
 * @param charts with those that have a mistake
 * @param filters without those that have one
 * @param mistakes of both; they stop no load
 */
public record ProjectCharts(
        Map<String, DeclaredChart> charts, Map<String, Filter> filters, List<DecantException> mistakes) {
    static final ProjectCharts NONE = new ProjectCharts(Map.of(), Map.of(), List.of());

    /** The servers from which its maps fetch tiles. */
    public List<String> tileOrigins() {
        return charts.values().stream()
                .flatMap(chart -> chart.options.tileOrigin().stream())
                .distinct()
                .toList();
    }
}
