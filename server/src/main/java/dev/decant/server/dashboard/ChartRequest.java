package dev.decant.server.dashboard;

import dev.decant.chart.Viewport;
import dev.decant.chart.filter.Filter;
import dev.decant.error.DecantException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request for the data of a chart or a filter. Its parameters are filters' variables; those that start with
 * {@code _}, as no filter does, say who asks and for which part.
 */
public record ChartRequest(boolean isFilter, String name, Map<String, List<String>> parameters) {
    String path() {
        return (isFilter ? "/filters/" : "/charts/") + name;
    }

    /** The open page that asks, and that asks again if the answer is not ready. Other clients are made to wait. */
    @Nullable
    String page() {
        return parameter("_page");
    }

    /** Only filters can be set from an address, and never the project's vars. */
    Map<String, String> valuesOf(List<Filter> filters) {
        Map<String, String> values = new HashMap<>();
        for (Filter filter : filters) {
            for (String variable : filter.variables()) {
                String value = parameter(variable);
                if (value != null) {
                    values.put(variable, value);
                }
            }
        }
        return values;
    }

    Viewport viewport(boolean isShuffled) {
        double[] box = numbers("_bounds", 4);
        return new Viewport(
                true,
                (long) Math.max(0, numbers("_offset", 1)[0]),
                (int) numbers("_sort", 1)[0],
                "true".equals(parameter("_descending")),
                isShuffled,
                parameter("_bounds") == null ? null : new Viewport.Bounds(box[0], box[1], box[2], box[3]));
    }

    private double[] numbers(String name, int count) {
        String text = parameter(name);
        if (text == null) {
            return new double[count];
        }
        String number = "-?\\d+(\\.\\d+)?(e[-+]?\\d+)?";
        if (!text.matches(number + ("," + number).repeat(count - 1))) {
            throw DecantException.usage("the address has a wrong " + name, "open the dashboard again");
        }
        return Arrays.stream(text.split(",")).mapToDouble(Double::parseDouble).toArray();
    }

    private @Nullable String parameter(String name) {
        return parameters.getOrDefault(name, List.of()).stream().findFirst().orElse(null);
    }
}
