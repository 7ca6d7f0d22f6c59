package dev.decant.project;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ChartOptions;
import dev.decant.options.EngineOptions;
import dev.decant.query.Query;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A chart of the project file. Its keys are its query and the flags of {@code decant chart}. */
public final class DeclaredChart {
    @Option(names = "--sql", description = "The query whose result is drawn.")
    @Nullable
    String sql;

    @Mixin
    public final ChartOptions options = new ChartOptions();

    @Mixin
    final EngineOptions engine = new EngineOptions();

    private final Place place;

    DeclaredChart(Place place) {
        this.place = place;
    }

    /** Notes each mistake at its own line. */
    static DeclaredChart read(
            Yaml.Entry declaration,
            Map<String, OptionKey> keys,
            OptionReader reader,
            Names names,
            ProjectErrors mistakes) {
        DeclaredChart chart = new DeclaredChart(declaration.place());
        if (!isName(declaration.key())) {
            mistakes.add(
                    declaration.place(),
                    "'" + declaration.key() + "' cannot name a chart",
                    "use letters, digits, _ and -; 'title' takes any text");
        }
        int earlierMistakes = mistakes.count();
        for (Yaml.Entry entry : declaration.entries("sql: FROM sales")) {
            mistakes.check(entry.place(), () -> {
                OptionKey key = keys.get(entry.key());
                if (key == null) {
                    throw entry.unknown(keys.keySet(), "a chart's keys are " + String.join(", ", keys.keySet()));
                }
                reader.bind(chart, key, entry, FlagValues.of(key, entry));
            });
        }
        if (mistakes.count() == earlierMistakes) {
            mistakes.check(
                    declaration.place(),
                    () -> names.requireBound(chart.query().select().variables()));
        }
        if (chart.options.title == null) {
            chart.options.title = declaration.key().replace('_', ' ');
        }
        return chart;
    }

    /** Whether the text could name a chart, which no query could. */
    public static boolean isName(String text) {
        return text.matches("[\\p{L}\\p{M}\\p{N}_][\\p{L}\\p{M}\\p{N}_-]*");
    }

    /** Its variables take the values of {@link Project#bindings()}. */
    public Query query() {
        if (sql == null) {
            throw DecantException.usage(place, "the chart has no 'sql'", "add the query whose result it draws");
        }
        return Query.parse(sql, place, engine);
    }
}
