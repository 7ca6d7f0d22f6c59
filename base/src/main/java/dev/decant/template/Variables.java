package dev.decant.template;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.options.TemplateOptions;
import dev.decant.report.Secrets;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What placeholders stand for: {@code vars}, the environment, the run's days and, after {@link #expand}, one
 * combination of {@code each}. Immutable.
 */
public final class Variables {
    /** The name of the run's date, in templates and in {@link #values}. */
    public static final String DATE = "date";

    /** The name of the value from which an increment's rows are wanted. */
    public static final String SINCE = "since";

    private record Run(
            Map<String, Template> vars, Map<String, String> environment, LocalDate today, Secrets secrets, Rows rows) {}

    /** Values for the same names, each of which makes an input. */
    private record Rows(List<String> columns, List<List<String>> values) {
        static final Rows ONE = new Rows(List.of(), List.of(List.of()));
    }

    /** At least one day, oldest first. */
    private record Span(List<LocalDate> all, boolean wasChosen) {
        LocalDate last() {
            return all.get(all.size() - 1);
        }
    }

    private final Run run;
    private final Span days;
    private final Map<String, String> values;
    private final Set<String> ranges;

    /** Makes the variables of a run on the given day. A variable's text may itself hold placeholders. */
    public Variables(Map<String, String> vars, Map<String, String> environment, LocalDate today, Secrets secrets) {
        this(
                new Run(parse(vars), environment, today, secrets, Rows.ONE),
                new Span(List.of(today), false),
                Map.of(),
                Set.of());
        run.vars.keySet().forEach(name -> namesBehind(Set.of(name), List.of()));
    }

    private Variables(Run run, Span days, Map<String, String> combination, Set<String> ranges) {
        this.run = run;
        this.days = days;
        this.ranges = ranges;
        Map<String, String> withDate = new LinkedHashMap<>(combination);
        withDate.putIfAbsent(DATE, days.last().toString());
        this.values = Collections.unmodifiableMap(withDate);
    }

    /** Makes the variables of a command that starts now; its flags override the project's {@code vars}. */
    public static Variables of(
            TemplateOptions options,
            Map<String, String> projectVars,
            Map<String, String> environment,
            Secrets secrets) {
        Map<String, String> vars = new LinkedHashMap<>(projectVars);
        vars.putAll(options.vars);
        Variables variables = new Variables(vars, environment, LocalDate.now(ZoneOffset.UTC), secrets);
        return options.date == null ? variables : variables.on(options.date);
    }

    /** Returns these variables for a run that starts now in a zone, unless the user chose the days. */
    public Variables todayIn(ZoneId zone) {
        LocalDate today = LocalDate.now(zone);
        Run now = new Run(run.vars, run.environment, today, run.secrets, run.rows);
        return days.wasChosen() ? this : new Variables(now, new Span(List.of(today), false), Map.of(), Set.of());
    }

    /** Returns these variables for exactly the given days and ranges of days, which commas separate. */
    public Variables on(String daysAndRanges) {
        Set<LocalDate> chosen = new TreeSet<>();
        for (String range : daysAndRanges.split(",", -1)) {
            chosen.addAll(Days.parseRange(range, run.today));
        }
        return new Variables(run, new Span(List.copyOf(chosen), true), Map.of(), Set.of());
    }

    /** Returns these variables with a value for {@link #SINCE}. */
    public Variables since(String value) {
        Map<String, Template> vars = new LinkedHashMap<>(run.vars);
        vars.put(SINCE, Template.parse(value));
        return new Variables(new Run(vars, run.environment, run.today, run.secrets, run.rows), days, values, ranges);
    }

    /** Returns these variables, which {@link #expand} then also repeats for each row, with its columns as values. */
    public Variables forRows(List<String> columns, List<List<String>> rows) {
        return new Variables(
                new Run(run.vars, run.environment, run.today, run.secrets, new Rows(columns, rows)),
                days,
                values,
                ranges);
    }

    /** The names that {@link #forRows} has given. */
    public List<String> rowColumns() {
        return run.rows.columns();
    }

    /** Whether the user chose the days, rather than leave them to the clock. */
    public boolean hasChosenDays() {
        return days.wasChosen();
    }

    /** Whether {@link #catchingUpFrom} goes back to the day after this one. */
    public boolean isCatchingUpFrom(LocalDate lastLoaded) {
        return !days.wasChosen() && lastLoaded.isBefore(run.today);
    }

    /** Adds the days between the last load and today, unless the user chose the days. */
    public Variables catchingUpFrom(LocalDate lastLoaded) {
        if (!isCatchingUpFrom(lastLoaded)) {
            return this;
        }
        List<LocalDate> missed = Days.parseRange(lastLoaded.plusDays(1) + ".." + run.today, run.today);
        return new Variables(run, new Span(missed, false), Map.of(), Set.of());
    }

    /**
     * Returns one set of variables for each combination of {@code each} and, if a template uses the date, for each of
     * the run's days, oldest first. Of those that fill the templates alike, such as the days of one month under a
     * monthly name, only the last is kept.
     *
     * @param each entries such as {@code month=01..12} and {@code service=green,yellow}
     */
    public List<Variables> expand(List<String> each, List<Template> templates) {
        Set<String> used = new HashSet<>();
        templates.forEach(template -> used.addAll(namesUsedBy(template)));
        Each combinations = new Each();
        if (used.contains(DATE) && each.stream().noneMatch(entry -> entry.startsWith(DATE + "="))) {
            combinations.addRange(DATE, days.all());
        }
        combinations.add(each, run.today, this::withoutSecrets);
        combinations.requireUsed(used);
        Map<List<List<Piece>>, Variables> distinct = new LinkedHashMap<>();
        for (Map<String, String> combination : combinations.product(rowColumns(), run.rows.values())) {
            Variables variables = new Variables(run, days, combination, combinations.ranges());
            distinct.put(variables.fingerprint(templates), variables);
        }
        return List.copyOf(distinct.values());
    }

    /** Returns the values that tell one input from another: those of {@code each}, and the date. */
    public Map<String, String> values() {
        return values;
    }

    /** Returns the values that come from lists, not ranges. Combinations that share them are steps of one range. */
    public Map<String, String> series() {
        Map<String, String> series = new LinkedHashMap<>(values);
        series.keySet().removeAll(ranges);
        return series;
    }

    /**
     * Returns what jq and SQL may use as {@code $name}. A variable that needs the environment is left out, since a
     * secret must not reach a table; so is one that needs a value which is not yet known.
     */
    public Map<String, String> bindings() {
        Map<String, String> bindings = new LinkedHashMap<>();
        run.vars.forEach((name, definition) -> {
            if (namesUsedBy(definition).stream().allMatch(this::defines)) {
                bindings.put(name, definition.render(this, Placement.TEXT).name());
            }
        });
        bindings.putAll(values);
        return bindings;
    }

    /** Returns the names that the template needs, directly or through {@code vars}. */
    public Set<String> namesUsedBy(Template template) {
        return namesBehind(template.names(), List.of());
    }

    public Secrets secrets() {
        return run.secrets;
    }

    String environment(String name) {
        String value = run.environment.get(name);
        if (value == null) {
            throw DecantException.usage("the environment variable " + name + " is not set", "export " + name + "=...");
        }
        run.secrets.addEnvironment(name, value);
        return value;
    }

    Template definition(String name) {
        Template definition = run.vars.get(name);
        if (definition == null) {
            Set<String> known = new TreeSet<>(values.keySet());
            known.addAll(run.vars.keySet());
            throw unknownName(name, known);
        }
        return definition;
    }

    /** Returns the error for a placeholder whose name is none of those known. */
    public static DecantException unknownName(String name, Set<String> known) {
        return DecantException.usage(
                "${" + name + "} has no value",
                Spelling.closest(name, known)
                        .map(closest -> "did you mean ${" + closest + "}?")
                        .orElse("define it in vars or each, pass --var " + name + "=VALUE, or write ${env." + name
                                + "} for an environment variable"));
    }

    private boolean defines(String name) {
        return values.containsKey(name) || run.vars.containsKey(name);
    }

    private String withoutSecrets(String text) {
        Rendered rendered = Template.parse(text).render(this, Placement.TEXT);
        if (!rendered.text().equals(rendered.name())) {
            throw DecantException.usage(
                    "each cannot hold a secret, because its values are recorded with the inputs",
                    "use the secret in from, params or headers, or pass the value with --var");
        }
        return rendered.text();
    }

    /** Equal for variables that fill the templates alike. It needs nothing from the environment. */
    private List<List<Piece>> fingerprint(List<Template> templates) {
        return templates.stream()
                .map(template -> template.pieces(this, Placement.TEXT))
                .toList();
    }

    private Set<String> namesBehind(Set<String> names, List<String> path) {
        Set<String> found = new HashSet<>(names);
        for (String name : names) {
            Template definition = run.vars.get(name);
            if (definition != null) {
                List<String> longer = new ArrayList<>(path);
                longer.add(name);
                if (path.contains(name)) {
                    throw DecantException.usage(
                            "vars refer to each other in a circle: " + String.join(" -> ", longer),
                            "give one of them a plain value");
                }
                found.addAll(namesBehind(definition.names(), longer));
            }
        }
        return found;
    }

    private static Map<String, Template> parse(Map<String, String> vars) {
        Map<String, Template> templates = new LinkedHashMap<>();
        vars.forEach((name, text) -> {
            if (name.equals(DATE)) {
                throw DecantException.usage("'date' is the run's date, not a variable", "set it with --date");
            }
            if (!name.matches(Placeholder.NAME)) {
                throw DecantException.usage("'" + name + "' cannot name a variable", "use letters, digits and _");
            }
            templates.put(name, Template.parse(text));
        });
        return templates;
    }
}
