package dev.decant.chart.filter;

import dev.decant.chart.ChartJson;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.output.ResultColumn;
import dev.decant.query.Query;
import dev.decant.query.QueryRunner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The filters of a project, as one reader has set them. A variable has the value that the runner gives it, or else its
 * filter's default. Without either, a choice takes its first and any other filter is open.
 */
public final class FilterValues {
    private static final int MOST_CHOICES = 10_000;

    private final Collection<Filter> filters;
    private final QueryRunner runner;
    private final Map<String, List<String>> choicesRead = new HashMap<>();

    /** A query whose filters have their types, and the values of all its variables. */
    public record Bound(Query query, Map<String, String> variables) {}

    /** The runner finds the choices that come from queries. */
    public FilterValues(Collection<Filter> filters, QueryRunner runner) {
        this.filters = filters;
        this.runner = runner;
    }

    /** The filters that a query reads, with those that their own choices depend on. */
    public static List<Filter> usedBy(Query query, Collection<Filter> filters) {
        Set<String> variables = new TreeSet<>(query.select().variables());
        List<Filter> used = new ArrayList<>(filters);
        // A filter's query reads only those above it.
        for (int index = used.size() - 1; index >= 0; index--) {
            Filter filter = used.get(index);
            if (Collections.disjoint(filter.variables(), variables)) {
                used.remove(index);
            } else if (filter.query() != null) {
                variables.addAll(filter.query().select().variables());
            }
        }
        return used;
    }

    public Bound bind(Query query) throws IOException {
        Set<String> used = query.select().variables();
        Map<String, String> variables = new HashMap<>(runner.variables());
        Map<String, String> replacements = new HashMap<>();
        for (Filter filter : filters) {
            for (String variable : filter.variables()) {
                if (used.contains(variable)) {
                    Parameter parameter = Parameter.of(
                            filter, variable, valueOf(filter, variable), Parameter.Dialect.of(query.options()));
                    variables.put(variable, parameter.text());
                    replacements.put(variable, parameter.sql());
                }
            }
        }
        return new Bound(query.replacing(replacements), variables);
    }

    /** Answers a query over the warehouse, under these filters. */
    public <T> T read(Query query, QueryRunner.Reader<T> reader) throws IOException {
        Bound bound = bind(query);
        return runner.withVariables(bound.variables()).read(bound.query(), List.of(), reader);
    }

    /** Each filter that a query depends on and its value, in words. */
    public List<String> describeUsedBy(Query query) throws IOException {
        List<String> settings = new ArrayList<>();
        for (Filter filter : usedBy(query, filters)) {
            settings.add(describe(filter));
        }
        return settings;
    }

    /** The titles of the filters that the reader has set, and that a query does not depend on. */
    public List<String> ignoredBy(Query query) {
        List<Filter> used = usedBy(query, filters);
        return filters.stream()
                .filter(filter -> !used.contains(filter))
                .filter(filter -> filter.variables().stream()
                        .anyMatch(variable ->
                                !runner.variables().getOrDefault(variable, "").isEmpty()))
                .map(Filter::title)
                .toList();
    }

    private String describe(Filter filter) throws IOException {
        String first = valueOf(filter, filter.variables().get(0));
        String last =
                filter.type().isRange() ? valueOf(filter, filter.variables().get(1)) : "";
        String start = filter.type().isRange() && !first.isEmpty() ? "from " + first : first;
        String text = last.isEmpty() ? start : (start.isEmpty() ? "up" : start) + " to " + last;
        return filter.title() + ": " + (text.isEmpty() ? "all" : text);
    }

    /** What a page needs to show a filter's control. Its {@code defaults} are the values of its variables. */
    public Value toJson(Filter filter) throws IOException {
        ObjectBuilder defaults = new ObjectBuilder();
        for (String variable : filter.variables()) {
            defaults.put(variable, JsonString.of(valueOf(filter, variable)));
        }
        return new ObjectBuilder()
                .put("title", JsonString.of(filter.title()))
                .put("type", JsonString.of(filter.type().toString()))
                .put("offersAll", Value.of(filter.offersAll()))
                .put("choices", ChartJson.texts(choicesOf(filter)))
                .put("defaults", defaults.build())
                .build();
    }

    private String valueOf(Filter filter, String variable) throws IOException {
        String value =
                runner.variables().getOrDefault(variable, filter.defaults().getOrDefault(variable, ""));
        return value.isEmpty() && filter.type() == Filter.Type.CHOICE && !filter.offersAll()
                ? choicesOf(filter).stream().findFirst().orElse("")
                : value;
    }

    private List<String> choicesOf(Filter filter) throws IOException {
        Query query = filter.query();
        if (query == null) {
            return filter.choices();
        }
        List<String> choices = choicesRead.get(filter.name());
        if (choices == null) {
            choices = read(query, (duck, rows) -> readChoices(duck, rows, query));
            choicesRead.put(filter.name(), choices);
        }
        return choices;
    }

    /** Every chart must find the same first choice, so values that come in no certain order are sorted. */
    private static List<String> readChoices(DuckDb duck, String rows, Query query) {
        ResultColumn column = ResultColumn.allOf(duck, rows).get(0);
        String order = query.select().mayShuffle(query.options().isLocal()) ? "any_value(v)" : "min(n)";
        List<String> choices = duck.list(
                "SELECT text FROM (SELECT #1 AS v, " + column.text() + " AS text, row_number() OVER () AS n FROM (\n"
                        + rows + "\n)) WHERE text <> '' GROUP BY text ORDER BY " + order + " LIMIT "
                        + (MOST_CHOICES + 1),
                row -> row.getString(1));
        if (choices.size() > MOST_CHOICES) {
            throw DecantException.usage(
                    query.place(),
                    "the filter has more than 10,000 choices",
                    "select fewer, or let the reader type one, with 'type: text'");
        }
        return choices;
    }
}
