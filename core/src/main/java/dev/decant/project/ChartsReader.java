package dev.decant.project;

import dev.decant.chart.filter.Filter;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.query.Query;
import dev.decant.template.Variables;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the filters and charts of the project file. A mistake in one fails only the charts that it touches. */
final class ChartsReader {
    /** The dashboard's address holds this beside the filters' values. */
    private static final String TOKEN = "token";

    private final Path folder;
    private final Names names;
    private final Set<String> takenNames;
    private final Map<String, Filter> filters = new LinkedHashMap<>();
    private final Map<String, DeclaredChart> charts = new LinkedHashMap<>();

    /** By their text, since the mistake of a filter is also that of each chart that reads it. */
    private final Map<String, DecantException> mistakes = new LinkedHashMap<>();

    /** Each variable that a filter with a mistake may have been meant to give. */
    private final Map<String, DecantException> brokenVariables = new HashMap<>();

    ChartsReader(Path folder, Names names, Set<String> vars) {
        this.folder = folder;
        this.names = names;
        takenNames = new HashSet<>(vars);
        takenNames.addAll(List.of(Variables.DATE, TOKEN));
    }

    ProjectCharts read(List<Yaml.Entry> filterEntries, List<Yaml.Entry> chartEntries) {
        // Picocli takes milliseconds to read a class, which a project without charts is spared.
        if (!filterEntries.isEmpty()) {
            Map<String, OptionKey> keys = OptionKey.allOf(new FilterKeys());
            filterEntries.forEach(entry -> readFilter(entry, keys));
        }
        if (!chartEntries.isEmpty()) {
            Map<String, OptionKey> keys = OptionKey.allOf(new DeclaredChart(Place.NOWHERE));
            chartEntries.forEach(entry -> readChart(entry, keys));
        }
        return new ProjectCharts(charts, filters, List.copyOf(mistakes.values()));
    }

    private void readFilter(Yaml.Entry declaration, Map<String, OptionKey> keys) {
        String name = declaration.key();
        FilterKeys written = new FilterKeys();
        ProjectErrors errors = bind(declaration, written, keys, "filter", "choices: [a, b]");
        if (errors.count() == 0) {
            errors.check(declaration.place(), () -> addFilter(written.toFilter(name, declaration.place())));
        }
        note(errors);
        errors.all().stream()
                .findFirst()
                .ifPresent(first -> Stream.of(Filter.Type.values())
                        .flatMap(type -> type.variables(name).stream())
                        .filter(variable -> !takenNames.contains(variable))
                        .forEach(variable -> brokenVariables.put(variable, first)));
    }

    private void addFilter(Filter filter) {
        if (!filter.name().matches("\\p{L}[\\p{L}\\p{N}_]*")) {
            throw DecantException.usage(
                    "'" + filter.name() + "' cannot name a filter",
                    "use letters, digits and _, with a letter first; 'title' takes any text");
        }
        for (String variable : filter.variables()) {
            if (takenNames.contains(variable)) {
                throw DecantException.usage(
                        "the filter's $" + variable + " has another meaning already", "rename the filter");
            }
        }
        if (filter.query() != null) {
            requireValues(filter.query());
        }
        filters.put(filter.name(), filter);
        takenNames.addAll(filter.variables());
    }

    private void readChart(Yaml.Entry declaration, Map<String, OptionKey> keys) {
        String name = declaration.key();
        DeclaredChart chart = new DeclaredChart(declaration.place());
        ProjectErrors errors = bind(declaration, chart, keys, "chart", "sql: FROM sales");
        if (!DeclaredChart.isName(name)) {
            errors.add(
                    declaration.place(),
                    "'" + name + "' cannot name a chart",
                    "use letters, digits, _ and -; 'title' takes any text");
        }
        if (errors.count() == 0) {
            errors.check(declaration.place(), () -> requireValues(chart.query()));
            errors.check(declaration.place(), chart.options::check);
        }
        if (chart.options.title == null) {
            chart.options.title = name.replace('_', ' ');
        }
        chart.mistakes = errors.all();
        note(errors);
        charts.put(name, chart);
    }

    private void note(ProjectErrors errors) {
        errors.all().forEach(mistake -> mistakes.putIfAbsent(mistake.place().describe(mistake.reason()), mistake));
    }

    /** Sets the keys, and returns their mistakes, each at its own line. */
    private ProjectErrors bind(
            Yaml.Entry declaration, Object options, Map<String, OptionKey> keys, String kind, String example) {
        ProjectErrors errors = new ProjectErrors();
        OptionReader reader = new OptionReader(folder, names, Set.of(), errors);
        for (Yaml.Entry entry : errors.attempt(declaration.place(), () -> declaration.entries(example))
                .orElse(List.of())) {
            errors.check(entry.place(), () -> {
                OptionKey key = keys.get(entry.key());
                if (key == null) {
                    throw entry.unknown(keys.keySet(), "a " + kind + "'s keys are " + String.join(", ", keys.keySet()));
                }
                reader.bind(options, key, entry, FlagValues.of(key, entry));
            });
        }
        return errors;
    }

    private void requireValues(Query query) {
        Set<String> used = query.select().variables();
        Set<String> offered = new HashSet<>();
        for (Filter filter : filters.values()) {
            offered.addAll(filter.variables());
            if (used.contains(filter.name())) {
                requireRightUse(filter, query);
            }
        }
        for (String variable : used) {
            DecantException cause = brokenVariables.get(variable);
            if (cause != null && !offered.contains(variable)) {
                throw cause;
            }
        }
        names.requireBound(used, offered);
    }

    private static void requireRightUse(Filter filter, Query query) {
        String variable = "$" + filter.name();
        if (filter.type().isRange()) {
            throw DecantException.usage(
                    variable + " is a range, which has two values",
                    "write BETWEEN " + variable + "_from AND " + variable + "_to");
        }
        // Otherwise All would show a count of 0, as if there were no rows at all.
        if (filter.offersAll() && !query.text().matches("(?is).*(null|coalesce).*")) {
            throw DecantException.usage(
                    variable + " is NULL when All is chosen, and the query does not provide for that",
                    "write a condition such as (" + variable + " IS NULL OR " + filter.name() + " = " + variable + ")");
        }
    }
}
