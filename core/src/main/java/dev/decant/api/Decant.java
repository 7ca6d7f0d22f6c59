package dev.decant.api;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.Job;
import dev.decant.load.LoadContext;
import dev.decant.load.Loader;
import dev.decant.options.EngineOptions;
import dev.decant.options.TemplateOptions;
import dev.decant.project.InvalidProject;
import dev.decant.project.Project;
import dev.decant.project.ProjectRun;
import dev.decant.project.TableResult;
import dev.decant.query.Query;
import dev.decant.query.QueryRunner;
import dev.decant.report.Secrets;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A project folder, to load tables into and to query. It is immutable and holds nothing open, so threads may share it,
 * and other processes may work in the folder meanwhile. Every failure is a {@link DecantException}.
 */
public final class Decant {
    private final Path folder;
    private final Map<String, String> variables;
    private final Map<String, String> environment;
    private final Consumer<String> warnings;

    private Decant(
            Path folder, Map<String, String> variables, Map<String, String> environment, Consumer<String> warnings) {
        this.folder = folder;
        this.variables = variables;
        this.environment = environment;
        this.warnings = warnings;
    }

    /** Relative paths start from the folder, which the first load creates. */
    public static Decant in(Path folder) {
        return new Decant(
                folder.toAbsolutePath().normalize(),
                Map.of(),
                System.getenv(),
                warning -> System.getLogger("dev.decant").log(System.Logger.Level.WARNING, warning));
    }

    /** Sets {@code ${name}} in inputs, and {@code $name} in jq and SQL. A value is only text, whatever it holds. */
    public Decant withVariables(Map<String, String> values) {
        Map<String, String> literal = new HashMap<>(values);
        literal.replaceAll((name, value) -> Template.escape(value));
        return new Decant(folder, literal, environment, warnings);
    }

    /** Replaces the process's environment, which gives {@code ${env.NAME}} and credentials. */
    public Decant withEnvironment(Map<String, String> values) {
        return new Decant(folder, variables, Map.copyOf(values), warnings);
    }

    /** Sends warnings elsewhere than to the logger {@code dev.decant}. Any thread may call the consumer. */
    public Decant onWarning(Consumer<String> consumer) {
        return new Decant(folder, variables, environment, consumer);
    }

    /** Loads one table, from the inputs and options that {@code decant load TABLE} takes. */
    public Loaded load(String table, String... arguments) {
        Call call = new Call(new Secrets(), warnings);
        try {
            LoadArguments given = LoadArguments.parse(arguments);
            Variables values = Variables.of(given.template, variables, environment, call.secrets())
                    .todayIn(given.options.trigger.zone());
            Loader loader =
                    new Loader(new LoadContext(folder, folder, environment, InputStream.nullInputStream(), call));
            return Loaded.of(loader.load(new Job(TableName.parseTarget(table), given.options, values, given.rebuild)));
        } catch (IOException | RuntimeException thrown) {
            throw call.failure(thrown);
        }
    }

    /**
     * Brings the named tables of {@code decant.yaml} up to date, after those that they read; with no names, all. It
     * tries every table that it can before it throws the first failure, with the others suppressed.
     */
    public List<Loaded> run(String... tables) {
        Call call = new Call(new Secrets(), warnings);
        List<TableResult> results;
        try {
            Project project = Project.read(folder, template(), environment, call.secrets());
            results = new ProjectRun(project, project.inRunOrder(project.named(List.of(tables))), Set.of(), call)
                    .load(result -> {});
        } catch (InvalidProject invalid) {
            throw call.failure(invalid.mistakes());
        } catch (IOException | RuntimeException thrown) {
            throw call.failure(thrown);
        }

        List<Loaded> loaded = new ArrayList<>();
        List<DecantException> failures = new ArrayList<>();
        for (TableResult result : results) {
            if (result instanceof TableResult.Done done) {
                loaded.add(Loaded.of(done.outcome()));
            } else if (result instanceof TableResult.Failed failed) {
                failures.add(failed.namingTable());
            }
        }
        if (!failures.isEmpty()) {
            throw call.failure(failures);
        }
        return List.copyOf(loaded);
    }

    /** Answers a query in DuckDB's SQL from one commit of the warehouse. What the mapper throws passes through. */
    public <T> List<T> query(String sql, RowMapper<T> mapper) {
        Call call = new Call(new Secrets(), warnings);
        try {
            Variables values = Variables.of(template(), Map.of(), environment, call.secrets());
            return new QueryRunner(Warehouse.at(folder), folder, values.bindings(), environment, call)
                    .read(
                            Query.parse(sql, Place.NOWHERE, new EngineOptions()),
                            List.of(),
                            (duck, rows) -> duck.list(rows, mapper::map));
        } catch (IOException | DecantException thrown) {
            throw call.failure(thrown);
        }
    }

    private TemplateOptions template() {
        TemplateOptions template = new TemplateOptions();
        template.vars.putAll(variables);
        return template;
    }
}
