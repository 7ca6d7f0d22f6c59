package dev.decant.load;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.CommitOptions.Duplicates;
import dev.decant.options.EngineOptions;
import dev.decant.options.TableOptions;
import dev.decant.query.Query;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import dev.decant.template.Each;
import dev.decant.template.Variables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gives a job the rows of its {@code each-sql}, as values for the placeholders of its source. */
public final class EachRows {
    private static final Place PLACE = Place.of("--each-sql");

    private EachRows() {}

    /** The query runs on this machine, wherever the table's other SQL does. */
    public static Query parse(String sql, EngineOptions engine) {
        return Query.parse(sql, PLACE, engine.isLocal() ? engine : new EngineOptions());
    }

    static Job bind(Job job, LoadContext context) throws IOException {
        String sql = job.options().sql.each;
        if (sql == null) {
            return job;
        }
        Variables variables;
        try (SqlSession session = new SqlSession(job, context);
                Scratch scratch = Scratch.create()) {
            String query = "FROM (\n" + session.prepare(parse(sql, job.options().engine), scratch.folder()) + "\n)";
            Schema schema = session.duck().describe(query);
            refuseUnfit(schema.names(), job, context);
            variables = job.variables().forRows(schema.names(), rowsOf(query, schema, session.duck()));
        }
        TableOptions options = job.options().copy();
        options.sql.each = null;
        // Two orders may well have the same items.
        options.commit.duplicates = Objects.requireNonNullElse(options.commit.duplicates, Duplicates.LOAD);
        return new Job(job.table(), options, variables, job.rebuild(), job.isDeclared(), job.isWritten());
    }

    private static void refuseUnfit(List<String> columns, Job job, LoadContext context) {
        for (String name : columns) {
            boolean isTaken = name.equals(Variables.DATE)
                    || name.equals(Variables.SINCE)
                    || job.options().source.each.stream().anyMatch(entry -> entry.startsWith(name + "="));
            if (isTaken) {
                throw DecantException.usage(
                        PLACE,
                        "its column " + name + " has the name of another placeholder",
                        "give it another with AS");
            }
        }
        if (columns.stream().noneMatch(new InputListing(job, context, context.project())::uses)) {
            throw DecantException.usage(
                    PLACE,
                    "the source uses none of its columns, which are " + String.join(", ", columns),
                    "put one in from, params, headers or body, as ${NAME} (in a shell, inside single quotes)");
        }
    }

    private static List<List<String>> rowsOf(String query, Schema schema, DuckDb duck) {
        String values = schema.columns().stream().map(EachRows::spelled).collect(joining(", "));
        return duck.list("SELECT " + values + " " + query + " LIMIT " + (Each.MOST_COMBINATIONS + 1), result -> {
            List<String> row = new ArrayList<>();
            for (Column column : schema.columns()) {
                String value = result.getString(row.size() + 1);
                if (value == null) {
                    throw DecantException.badData(
                            PLACE,
                            "its column " + column.name() + " has a null, which cannot fill a placeholder",
                            "leave such rows out with WHERE, or give a value with coalesce");
                }
                row.add(value);
            }
            return row;
        });
    }

    /** APIs take times in ISO 8601. */
    private static String spelled(Column column) {
        String text = Sql.name(column.name()) + "::VARCHAR";
        return column.type().isTemporal() ? "replace(replace(" + text + ", ' ', 'T'), '+00', 'Z')" : text;
    }
}
