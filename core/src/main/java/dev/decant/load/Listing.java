package dev.decant.load;

import dev.decant.destination.LoadedInput;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.SourceOptions;
import dev.decant.report.Reporter;
import dev.decant.source.Origin;
import dev.decant.source.Origins;
import dev.decant.source.SourceContext;
import dev.decant.source.Sources;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The origins that a run looks at. A source that follows the date has more than today's. */
final class Listing implements Closeable {
    private static final Pattern PUBLISHED = Pattern.compile("warehouse/.+/part-[-0-9a-f]+\\.parquet");

    private final Job job;
    private final Surroundings surroundings;
    private final Path scratch;
    private final boolean followsDate;
    private final List<Origins> opened = new ArrayList<>();
    private final List<Origin> origins = new ArrayList<>();

    Listing(Job job, Surroundings surroundings, Path scratch) {
        this.job = job;
        this.surroundings = surroundings;
        this.scratch = scratch;
        SourceOptions source = job.options().source;
        followsDate = Stream.of(
                        source.from, source.params.values(), source.headers.values(), Arrays.asList(source.links))
                .flatMap(Collection::stream)
                .filter(text -> text != null && text.contains("${"))
                .filter(text -> !new File(surroundings.base().toFile(), text).exists())
                .anyMatch(text ->
                        job.variables().namesUsedBy(Template.parse(text)).contains(Variables.DATE));
    }

    boolean followsDate() {
        return followsDate;
    }

    List<Origin> origins() {
        return origins;
    }

    /** Lists the run's own days, and those missed since the last of these inputs. */
    void list(List<LoadedInput> loaded) throws IOException {
        Variables variables = job.variables();
        // A replacement is the latest day alone, however long ago the one before it was.
        if (followsDate && job.mode() != Mode.REPLACE) {
            String last = datesOf(loaded).floor(variables.values().getOrDefault(Variables.DATE, ""));
            variables = last == null ? variables : variables.catchingUpFrom(LocalDate.parse(last));
        }
        origins.addAll(resolve(job.options().source, variables, surroundings.reporter()));
    }

    /** Adds the earlier days that are still to be had, for a rebuild. */
    void recall(List<LoadedInput> loaded) throws IOException {
        NavigableSet<String> dates = datesOf(loaded);
        if (!followsDate || dates.isEmpty()) {
            return;
        }
        Set<String> wanted = new HashSet<>();
        loaded.forEach(input -> wanted.add(input.place().input()));
        origins.forEach(origin -> wanted.remove(origin.name()));
        if (!wanted.isEmpty()) {
            Variables then = job.variables().on(dates.first() + ".." + dates.last());
            origins.addAll(
                    0,
                    resolve(job.options().source.skippingMissing(), then, Reporter.SILENT).stream()
                            .filter(origin -> wanted.contains(origin.name()))
                            .toList());
        }
    }

    /**
     * Whether nothing is left under the name of an origin that this run does not list. Only a file can be looked for;
     * a URL that the source no longer gives counts as gone.
     */
    boolean isGone(String unlisted) {
        File project = surroundings.project().toFile();
        return !(unlisted.startsWith("/") ? new File(unlisted) : new File(project, unlisted)).exists();
    }

    @Override
    public void close() throws IOException {
        for (Origins some : opened) {
            some.close();
        }
    }

    private List<Origin> resolve(SourceOptions source, Variables variables, Reporter reporter) throws IOException {
        Origins resolved = Sources.resolve(
                source,
                new SourceContext(
                        SourceContext.Use.LOAD,
                        surroundings.base(),
                        surroundings.project(),
                        scratch,
                        variables,
                        surroundings.environment(),
                        surroundings.stdin(),
                        reporter));
        opened.add(resolved);
        // A folder or a glob that takes in the warehouse would feed tables their own rows.
        boolean meansWarehouse = source.from.stream().anyMatch(from -> from.contains("warehouse"));
        return resolved.list().stream()
                .filter(origin ->
                        meansWarehouse || !PUBLISHED.matcher(origin.name()).matches())
                .toList();
    }

    private static NavigableSet<String> datesOf(List<LoadedInput> loaded) {
        Pattern day = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
        NavigableSet<String> dates = new TreeSet<>();
        for (LoadedInput input : loaded) {
            String date = input.values().getOrDefault(Variables.DATE, "");
            if (day.matcher(date).matches()) {
                dates.add(date);
            }
        }
        return dates;
    }
}
