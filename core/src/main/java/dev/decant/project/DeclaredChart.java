package dev.decant.project;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ChartOptions;
import dev.decant.options.EngineOptions;
import dev.decant.query.Query;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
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

    /** What is wrong with it, or with a filter that it reads. */
    List<DecantException> mistakes = List.of();

    private final Place place;
    private @Nullable Query parsed;

    DeclaredChart(Place place) {
        this.place = place;
    }

    /** Whether the text could name a chart, which no query could. */
    public static boolean isName(String text) {
        return text.matches("[\\p{L}\\p{M}\\p{N}_][\\p{L}\\p{M}\\p{N}_-]*");
    }

    /** The first thing that is wrong with it, if anything is. */
    public Optional<DecantException> mistake() {
        return mistakes.stream().findFirst();
    }

    /**
     * Its variables are filters, or take the values of {@link Project#bindings()}.
     *
     * @throws DecantException if the chart has a mistake
     */
    public Query query() {
        if (!mistakes.isEmpty()) {
            throw mistakes.get(0);
        }
        if (sql == null) {
            throw DecantException.usage(place, "the chart has no 'sql'", "add the query whose result it draws");
        }
        if (parsed == null) {
            parsed = Query.parse(sql, place, engine);
        }
        return parsed;
    }

    public Place place() {
        return place;
    }

    /** Sets the keys that flags of the same names were given for. */
    public void override(List<OptionSpec> flags) {
        CommandSpec keys = CommandSpec.forAnnotatedObject(this);
        for (OptionSpec flag : flags) {
            OptionSpec key = keys.findOption(flag.longestName());
            if (key != null) {
                key.setValue(flag.getValue());
            }
        }
        parsed = null;
    }
}
