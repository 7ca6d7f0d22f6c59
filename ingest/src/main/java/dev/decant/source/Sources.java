package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.options.SourceOptions;
import dev.decant.options.SourceOptions.Missing;
import dev.decant.report.UrlPasswords;
import dev.decant.source.MissingInputs.Series;
import dev.decant.source.SourceContext.Use;
import dev.decant.source.database.Watermark;
import dev.decant.source.http.Urls;
import dev.decant.template.Placement;
import dev.decant.template.Rendered;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists what {@code from} names. Folders and pages of links are read for that, but nothing is downloaded yet. */
public final class Sources {
    private record Found(ResolvedSource target, Variables variables) {}

    private final List<String> locations;
    private final SourceOptions options;
    private final SourceContext context;
    private final Origins origins;
    private final LocalFiles localFiles;
    private final Extraction extraction;
    private final Databases databases;
    private final Set<String> names = new HashSet<>();
    private @Nullable Locator locator;

    private Sources(List<String> locations, SourceOptions options, SourceContext context, Extraction extraction) {
        this.extraction = extraction;
        this.locations = locations;
        this.options = options;
        this.context = context;
        this.origins = new Origins(context, new MissingInputs(options.missing, context.reporter()));
        this.localFiles = new LocalFiles(context, origins.scratch());
        this.databases = new Databases(options.query, extraction, context, origins.scratch());
        if (extraction.isAlwaysNew()) {
            origins.markAlwaysNew();
        }
    }

    /** Returns the origins of the options' {@code from}; the caller closes them. */
    public static Origins resolve(SourceOptions options, SourceContext context) throws IOException {
        return resolve(options.from, options, context);
    }

    /** Returns the origins of the given locations, which stand in for {@code from}; the caller closes them. */
    public static Origins resolve(List<String> locations, SourceOptions options, SourceContext context)
            throws IOException {
        return resolve(locations, options, context, Extraction.of(List.of()).takingAll());
    }

    /** The same, with a say in what is wanted of a database or an API. */
    public static Origins resolve(
            List<String> locations, SourceOptions options, SourceContext context, Extraction extraction)
            throws IOException {
        Sources sources = new Sources(locations, options, context, extraction);
        try {
            sources.addAll();
            return sources.origins;
        } catch (IOException | RuntimeException e) {
            sources.origins.close();
            throw e;
        }
    }

    private void addAll() throws IOException {
        Set<String> varying = null;
        for (String from : locations) {
            if (from.isBlank()) {
                throw DecantException.usage("an input's name is empty", "name a file, folder or URL, or - for stdin");
            }
            if (from.equals(LocalFiles.STDIN)) {
                addPlain(List.of(localFiles.stdin()));
            } else if (options.each.isEmpty() && localFiles.exists(from)) {
                addPlain(from);
            } else {
                varying = varying == null ? varyingNames() : varying;
                addEach(Template.parse(from), varying);
            }
        }
    }

    /** A file's own name is no template, whatever it looks like. */
    private void addPlain(String path) throws IOException {
        Rendered location = new Rendered(path, path);
        try {
            addPlain(localFiles.find(location));
        } catch (DecantException e) {
            add(absent(location, e), context.variables(), new Series(false));
        }
    }

    private void addPlain(List<ResolvedSource> files) throws IOException {
        boolean arePages = options.links != null || !options.paging.isEmpty();
        Series series = new Series(false);
        for (ResolvedSource target : arePages ? locator().refine(files, context.variables()) : files) {
            add(target, context.variables(), series);
        }
    }

    private void addEach(Template from, Set<String> varying) throws IOException {
        // This stands in for params and headers, whose secrets need not be set as long as the source is local.
        Template others = Template.parse(varying.isEmpty() ? "" : "${" + String.join("}${", varying) + "}");
        // Where several combinations lead to one input, such as the days of a month to its file, the last names it.
        Map<String, Found> found = new LinkedHashMap<>();
        for (Variables variables : standIns().expand(options.each, List.of(from, others))) {
            List<ResolvedSource> targets;
            try {
                targets = find(from, variables);
            } catch (DecantException e) {
                targets = List.of(absent(from.render(variables, Placement.LOCATION), e));
            }
            targets.forEach(target -> found.put(target.name(), new Found(target, variables)));
        }
        Map<Map<String, String>, Series> series = new HashMap<>();
        for (Found one : found.values()) {
            Series its = series.computeIfAbsent(
                    outsideRanges(one.variables()), unused -> new Series(varying.contains(Variables.DATE)));
            add(one.target(), one.variables(), its);
        }
    }

    private List<ResolvedSource> find(Template from, Variables variables) throws IOException {
        String location = from.render(variables, Placement.LOCATION).text();
        if (Databases.isServer(location)) {
            UrlPasswords.in(location).forEach(variables.secrets()::addPassword);
            return databases.onServer(location);
        }
        List<ResolvedSource> targets = locator().find(from, variables);
        if (extraction.since() == null || !Urls.isWeb(location)) {
            return targets;
        }
        // The request keeps the name that it has with the stand-in, so that it is one input from run to run.
        String name = targets.get(0).name();
        Watermark floor = extraction.floors().apply(name, "");
        if (floor == null) {
            throw DecantException.usage(
                    Place.of(name),
                    "${since} has no value yet",
                    "give the first with --since-start, as in 2024-01-01T00:00:00Z");
        }
        return List.of(
                locator().find(from, variables.since(floor.toString())).get(0).named(name));
    }

    private Variables standIns() {
        return extraction.since() == null
                ? context.variables()
                : context.variables().since(Variables.SINCE);
    }

    private void add(ResolvedSource found, Variables variables, Series series) {
        for (ResolvedSource target : databases.within(found)) {
            if (context.use() != Use.LOAD || names.add(target.name())) {
                origins.add(target, variables.values(), series);
            }
        }
    }

    /** Leaves an absence to be ruled on in its turn, unless it is sure to end the run. Rethrows other failures. */
    private ResolvedSource absent(Rendered location, DecantException failure) {
        if (failure.failure() != Failure.MISSING || options.missing == Missing.FAIL) {
            throw failure;
        }
        if (!Locator.schemeOf(location).equals("file")) {
            return ResolvedSource.absent(Origin.Kind.DOWNLOAD, failure);
        }
        Place place = Place.of(localFiles.nameOfAbsent(location));
        return ResolvedSource.absent(
                Origin.Kind.FILE,
                new DecantException(Failure.MISSING, place, failure.reason(), failure.remedy(), failure.getCause()));
    }

    /** The date and the variables of {@code each}, as far as any template of the source uses them. */
    private Set<String> varyingNames() {
        List<String> templates = new ArrayList<>();
        locations.stream().filter(from -> !localFiles.exists(from)).forEach(templates::add);
        templates.addAll(options.requestTemplates());
        Set<String> used = new HashSet<>();
        templates.forEach(text -> used.addAll(context.variables().namesUsedBy(Template.parse(text))));
        used.removeIf(name -> !name.equals(Variables.DATE)
                && !context.variables().rowColumns().contains(name)
                && options.each.stream().noneMatch(entry -> entry.startsWith(name + "=")));
        return used;
    }

    /** The values that stay the same along a range. A list of numbers or dates is a range too, as is a lone list. */
    private static Map<String, String> outsideRanges(Variables variables) {
        Map<String, String> constant = new HashMap<>(variables.series());
        constant.values().removeIf(value -> value.matches("[\\d-]+"));
        boolean hasRange = !variables.series().containsKey(Variables.DATE)
                || constant.size() < variables.values().size() - 1;
        return hasRange ? constant : Map.of();
    }

    private Locator locator() {
        if (locator == null) {
            locator = new Locator(options, context, origins, localFiles);
        }
        return locator;
    }
}
