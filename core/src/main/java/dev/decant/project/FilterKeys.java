package dev.decant.project;

import dev.decant.chart.filter.Filter;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.EngineOptions;
import dev.decant.query.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The keys of a filter in the project file. */
final class FilterKeys {
    @Option(names = "--type", description = "choice, dates, numbers or text. Default: choice.")
    Filter.Type type = Filter.Type.CHOICE;

    @Option(names = "--choices", description = "The values to choose from.")
    List<String> choices = new ArrayList<>();

    @Option(names = "--sql", description = "A query whose first column gives the values to choose from.")
    @Nullable
    String sql;

    @Option(names = "--all", description = "Offer All among the choices, and start there. The variable is then NULL.")
    boolean all;

    @Option(names = "--default", description = "The choice or the text to start with.")
    @Nullable
    String value;

    @Option(names = "--from", description = "The lower end of the range to start with.")
    @Nullable
    String from;

    @Option(names = "--to", description = "The upper end of the range to start with.")
    @Nullable
    String to;

    @Option(names = "--title", description = "The control's label. Default: the filter's name.")
    @Nullable
    String title;

    @Mixin
    final EngineOptions engine = new EngineOptions();

    /** Refuses keys that do not go together. */
    Filter toFilter(String name, Place place) {
        if (type == Filter.Type.CHOICE && choices.isEmpty() == (sql == null)) {
            throw DecantException.usage(
                    "a choice needs either 'choices' or 'sql'",
                    "give one of them; or write 'type: dates', 'type: numbers' or 'type: text'");
        }
        if (type != Filter.Type.CHOICE && (all || sql != null || !choices.isEmpty())) {
            throw DecantException.usage(
                    "'choices', 'sql' and 'all' belong to a choice, and this filter's type is " + type, "remove them");
        }
        if (type.isRange() ? value != null : from != null || to != null) {
            throw DecantException.usage(
                    "a range starts at 'from' and 'to', and any other filter at 'default'", "use the other key");
        }
        List<String> variables = type.variables(name);
        Map<String, String> defaults = new HashMap<>();
        defaults.put(variables.get(0), Objects.requireNonNullElse(type.isRange() ? from : value, ""));
        if (to != null) {
            defaults.put(variables.get(1), to);
        }
        Filter filter = new Filter(
                name,
                Objects.requireNonNullElse(title, name.replace('_', ' ')),
                type,
                List.copyOf(choices),
                sql == null ? null : Query.parse(sql, place, engine),
                all,
                defaults);
        defaults.forEach(filter::check);
        return filter;
    }
}
