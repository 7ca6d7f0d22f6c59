package dev.decant.query;

import static java.util.stream.Collectors.toSet;

import dev.decant.cluster.Cluster;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.googlesql.GoogleSql;
import dev.decant.googlesql.Wildcards;
import dev.decant.options.EngineOptions;
import dev.decant.plugin.Plugins;
import dev.decant.stage.Staged;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A user's SQL and the engine that is to run it. Whatever the engine, its rows are read from DuckDB. */
public final class Query {
    private final String text;
    private final Place place;
    private final EngineOptions options;
    private final Select select;
    private final @Nullable Engine engine;

    private Query(String text, Place place, EngineOptions options) {
        this.text = text;
        this.place = place;
        this.options = options;
        this.engine = engineFor(options, place);
        this.select = options.isGoogleSql()
                ? Select.parse(
                        options.isLocal() ? GoogleSql.translate(text, place) : GoogleSql.outline(text, place), place)
                : Select.parse(text, dialect(), place);
    }

    /** Checks what can be checked without starting an engine. Errors name the place. */
    public static Query parse(String sql, Place place, EngineOptions options) {
        return new Query(sql, place, options);
    }

    /** The SQL as the user wrote it. */
    public String text() {
        return text;
    }

    public Place place() {
        return place;
    }

    public EngineOptions options() {
        return options;
    }

    /** Tells which tables, columns and variables it uses. */
    public Select select() {
        return select;
    }

    /** The same query with other SQL in place of some of its {@code $name}s, such as a cast of the variable. */
    public Query replacing(Map<String, String> variables) {
        if (variables.isEmpty()) {
            return this;
        }
        Map<Integer, String> uses = new TreeMap<>(Comparator.reverseOrder());
        if (options.isGoogleSql()) {
            uses.putAll(GoogleSql.parameters(text, place));
        } else {
            Token.allIn(text, dialect()).stream()
                    .filter(token -> token.kind() == Token.Kind.VARIABLE)
                    .forEach(token -> uses.put(token.start(), token.text()));
        }
        uses.values().retainAll(variables.keySet());
        StringBuilder sql = new StringBuilder(text);
        uses.forEach((start, name) -> sql.replace(start, start + 1 + name.length(), variables.get(name)));
        return new Query(sql.toString(), place, options);
    }

    /** Gives a query for the context's DuckDB that yields the rows, fit to stand in brackets. */
    public String prepare(QueryContext context) throws IOException {
        if (engine != null) {
            return engine.run(this, context);
        }
        List<StoredTable> tables = context.tables();
        Views.create(
                context.duck(),
                tables.stream().filter(table -> select.mayRead(table.name())).toList());
        Set<TableName> names = tables.stream().map(StoredTable::name).collect(toSet());
        for (TableName table : select.tables()) {
            if (table.isRejects() && names.contains(table.owner()) && !names.contains(table)) {
                Views.createEmpty(context.duck(), table, Staged.REJECTS);
            } else if (table.isWildcard() && options.isGoogleSql()) {
                Wildcards.define(context.duck(), table, tables, place);
            }
        }
        if (options.isGoogleSql()) {
            return GoogleSql.prepare(text, place, context.duck(), sql -> bind(sql, context, names));
        }
        return new Binding(select, place, context, names).bind();
    }

    private String bind(String translated, QueryContext context, Set<TableName> names) {
        try {
            return new Binding(Select.parse(translated, place), place, context, names).bind();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** See {@link Engine#stamp}. */
    public String stamp(Map<String, String> variables, Map<String, String> environment) throws IOException {
        return engine == null ? "" : engine.stamp(this, variables, environment);
    }

    private Token.Dialect dialect() {
        return options.isLocal() ? Token.Dialect.DUCKDB : Token.Dialect.SPARK;
    }

    /** The engine that the options name, or null for the embedded one. */
    public static @Nullable Engine engineFor(EngineOptions options, Place place) {
        if (options.isLocal()) {
            return null;
        }
        String address = options.engine;
        String scheme = address.split("://|\\?", 2)[0];
        Set<String> known = new TreeSet<>(Set.of(EngineOptions.DUCKDB));
        List<Engine> engines = new ArrayList<>();
        Plugins.of(Engine.class).forEach(engines::add);
        Plugins.of(Cluster.class).forEach(cluster -> engines.add(new ClusterEngine(cluster)));
        for (Engine engine : engines) {
            if (engine.scheme().equalsIgnoreCase(scheme)) {
                return engine;
            }
            known.add(engine.scheme());
        }
        throw DecantException.usage(
                place,
                "--engine " + address.split("\\?", 2)[0] + " names no engine",
                "the engines are " + String.join(", ", known));
    }
}
