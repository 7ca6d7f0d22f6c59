package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.options.SourceOptions;
import dev.decant.options.SourceOptions.Missing;
import dev.decant.source.Absences.Series;
import dev.decant.source.SourceContext.Use;
import dev.decant.template.Placement;
import dev.decant.template.Rendered;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists what {@code from} names. Folders and pages of links are read for that, but nothing is downloaded yet. */
public final class Sources {
    private final SourceOptions options;
    private final SourceContext context;
    private final Origins origins;
    private final LocalFiles localFiles;
    private final Set<String> names = new HashSet<>();

    private Sources(SourceOptions options, SourceContext context) {
        this.options = options;
        this.context = context;
        this.origins = new Origins(context, new Absences(options.missing, context.reporter()));
        this.localFiles = new LocalFiles(context, origins.scratch());
    }

    /** Returns the origins of the options' {@code from}; the caller closes them. */
    public static Origins resolve(SourceOptions options, SourceContext context) throws IOException {
        return resolve(options.from, options, context);
    }

    /** Returns the origins of the given locations, which stand in for {@code from}; the caller closes them. */
    public static Origins resolve(List<String> locations, SourceOptions options, SourceContext context)
            throws IOException {
        Sources sources = new Sources(options, context);
        try {
            for (String location : locations) {
                sources.add(location);
            }
            return sources.origins;
        } catch (IOException | RuntimeException e) {
            sources.origins.close();
            throw e;
        }
    }

    private void add(String from) throws IOException {
        Variables run = context.variables();
        if (from.isBlank()) {
            throw DecantException.usage("an input's name is empty", "name a file, folder or URL, or - for stdin");
        }
        if (from.equals(LocalFiles.STDIN)) {
            add(List.of(localFiles.stdin()), run, new Series(false));
        } else if (options.each.isEmpty() && localFiles.exists(from)) {
            add(targets(new Rendered(from, from), run), run, new Series(false));
        } else {
            addEach(Template.parse(from), run);
        }
    }

    private void addEach(Template from, Variables run) throws IOException {
        List<Template> templates = new ArrayList<>(List.of(from));
        boolean followsRunDate = templates.stream().anyMatch(used -> run.namesUsedBy(used).contains(Variables.DATE));
        Map<Map<String, String>, Series> series = new HashMap<>();
        for (Variables variables : run.expand(options.each, templates)) {
            add(
                    targets(from.render(variables, Placement.LOCATION), variables),
                    variables,
                    series.computeIfAbsent(outsideRanges(variables.values()), key -> new Series(followsRunDate)));
        }
    }

    private void add(List<Target> targets, Variables variables, Series series) {
        for (Target target : targets) {
            if (context.use() != Use.LOAD || names.add(target.name())) {
                origins.add(target, variables.values(), series);
            }
        }
    }

    /** The values that stay the same along a range. Where none is written as a range, numbers and dates form one. */
    private Map<String, String> outsideRanges(Map<String, String> values) {
        Map<String, String> constant = new HashMap<>(values);
        constant.remove(Variables.DATE);
        List<String> ranges = options.each.stream()
                .filter(entry -> entry.contains(".."))
                .map(entry -> entry.substring(0, entry.indexOf('=')))
                .toList();
        if (ranges.isEmpty()) {
            constant.values().removeIf(value -> value.matches("[\\d-]+"));
        }
        ranges.forEach(constant::remove);
        return constant;
    }

    private List<Target> targets(Rendered location, Variables variables) throws IOException {
        try {
            return localFiles.find(location);
        } catch (DecantException e) {
            if (e.failure() != Failure.MISSING || options.missing == Missing.FAIL) {
                throw e;
            }
            Place place = Place.of(localFiles.nameOfAbsent(location));
            return List.of(Target.absent(Origin.Kind.FILE, DecantException.missing(place, e.reason(), e.remedy())));
        }
    }
}
