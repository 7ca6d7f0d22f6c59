package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.load.Job;
import dev.decant.load.LoadContext;
import dev.decant.load.RemoteTables;
import dev.decant.load.TableLocation;
import dev.decant.load.plan.Settings;
import dev.decant.options.TemplateOptions;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.source.http.WebSession;
import dev.decant.template.Placement;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A project file that has been read and found sound. It may be kept: each run takes the date anew. */
public final class Project {
    public static final String FILE = "decant.yaml";

    private final Path folder;
    private final Map<String, String> environment;
    private final Names names;
    private final Map<TableName, Table> tables;
    private final List<Table> ordered;
    private final ProjectCharts charts;
    private final List<Recipient> recipients;

    Project(
            Path folder,
            Map<String, String> environment,
            Names names,
            Map<TableName, Table> tables,
            ProjectCharts charts,
            List<Recipient> recipients) {
        this.charts = charts;
        this.folder = folder;
        this.environment = environment;
        this.names = names;
        this.tables = tables;
        this.ordered = RunOrder.of(tables.keySet(), tables);
        this.recipients = recipients;
    }

    /** Reads the project of a folder. It fetches nothing, and needs none of the sources' secrets yet. */
    public static Project read(Path folder, TemplateOptions flags, Map<String, String> environment, Secrets secrets)
            throws IOException, InvalidProject {
        return new ProjectReader(folder, flags, environment, secrets).read();
    }

    /** Stands in for the file of a folder that has none. */
    public static Project empty(Path folder, TemplateOptions flags, Map<String, String> environment, Secrets secrets) {
        Variables none = Variables.of(flags, Map.of(), environment, secrets);
        return new Project(folder, environment, new Names(none, List.of()), Map.of(), ProjectCharts.NONE, List.of());
    }

    /** Returns every table, each after what it reads. */
    public List<Table> tables() {
        return ordered;
    }

    /** Returns what a table's placeholders stand for, today in its zone. */
    public Variables variablesOf(Table table) {
        return variables().todayIn(table.options().trigger.zone());
    }

    /**
     * Returns the values of a table's {@code from}, with today's placeholders filled in.
     *
     * @throws DecantException if one has no value
     */
    public Stream<String> locationsOf(Table table) {
        List<Template> from =
                table.options().source.from.stream().map(Template::parse).toList();
        return variablesOf(table)
                .since(Variables.SINCE)
                .expand(table.options().source.each, table.sourceTemplates())
                .stream()
                .flatMap(variables -> from.stream()
                        .map(one -> one.render(variables, Placement.LOCATION).text()))
                .distinct();
    }

    /** Returns the places where a table lives, without connecting to them. */
    public List<TableLocation> sitesOf(Table table, Reporter reporter) {
        return TableLocation.allOf(
                new Job(table.name(), table.options(), variables(), false),
                new LoadContext(folder, folder, environment, InputStream.nullInputStream(), reporter));
    }

    /** Returns the tables of these names, or all if there is no name. {@code name+} adds those that depend on it. */
    public List<TableName> named(List<String> names) {
        return select(names, table -> true);
    }

    /** As {@link #named}, but of the dependents only models, since a loaded table could lose rows by a rebuild. */
    public Set<TableName> toRebuild(List<String> names) {
        return Set.copyOf(select(names, table -> table.options().isModel()));
    }

    private List<TableName> select(List<String> names, Predicate<Table> isWanted) {
        if (names.isEmpty()) {
            return List.copyOf(tables.keySet());
        }
        Set<TableName> chosen = new LinkedHashSet<>();
        for (String given : names) {
            // In dbt, +orders asks for what orders depends on, which a run always includes.
            String name = given.startsWith("+") ? given.substring(1) : given;
            if (!name.endsWith("+")) {
                chosen.add(oneOf(tables.keySet(), name));
                continue;
            }
            String bare = name.substring(0, name.length() - 1);
            Set<TableName> reached = new HashSet<>(Set.of(TableName.parseTarget(bare)));
            // A table that decant load has made is not declared, and models may read it all the same.
            if (ordered.stream().allMatch(table -> Collections.disjoint(table.reads(), reached))
                    || tables.keySet().containsAll(reached)) {
                chosen.add(oneOf(tables.keySet(), bare));
            }
            for (Table table : ordered) {
                if (!Collections.disjoint(table.reads(), reached)) {
                    reached.add(table.name());
                    if (isWanted.test(table)) {
                        chosen.add(table.name());
                    }
                }
            }
        }
        return List.copyOf(chosen);
    }

    /** Returns the declaration of a table, or of the group or the table whose loads write it. */
    public Optional<Table> declarationOf(TableName name) {
        return Optional.ofNullable(tables.get(name))
                .or(() -> ordered.stream()
                        .filter(table -> Table.makes(table.name(), name))
                        .findFirst());
    }

    /** Returns what a load of one of the project's tables works in. */
    public LoadContext loadContext(Reporter reporter, WebSession web) {
        RemoteTables remote = new RemoteTables(
                tables.keySet(),
                name -> declarationOf(name)
                        .filter(table -> !table.isInWarehouse())
                        .map(table -> sitesOf(table, reporter).get(0)));
        return new LoadContext(folder, folder, environment, InputStream.nullInputStream(), reporter, web, remote);
    }

    /** Returns the tables and all that they depend on, each after what it reads. */
    public List<Table> inRunOrder(List<TableName> wanted) {
        return RunOrder.of(wanted, tables);
    }

    /** Tells whether a table is a model in the warehouse that no other table reads, and so is there to be looked at. */
    public boolean isAnswer(TableName name) {
        Table table = tables.get(name);
        return table != null
                && table.options().isModel()
                && table.isInWarehouse()
                && tables.values().stream().noneMatch(other -> other.reads().contains(name));
    }

    /** Tells whether a table of the warehouse was this project's and is no longer, so that nothing keeps it up to date. */
    public boolean isOrphan(TableName name) throws IOException {
        return tables.keySet().stream().noneMatch(declared -> declared.covers(name.owner()))
                && new Settings(Warehouse.at(folder).peek(name.owner()).ledger().settings()).isDeclared();
    }

    /** Refuses SQL over a table that nothing keeps up to date. */
    void requireReadable(Table reader) throws IOException {
        for (TableName name : reader.options().engine.isBigQuery() ? Set.<TableName>of() : reader.reads()) {
            if (declarationOf(name).isEmpty() && !name.isWildcard() && isOrphan(name)) {
                throw DecantException.usage(
                        reader.place(),
                        "it reads " + name + ", which " + FILE
                                + " no longer declares, so its rows are left over from an earlier run",
                        "if that table has a new name, use it here, and decant drop " + name.owner()
                                + "; or declare it again");
            }
        }
    }

    public ProjectCharts charts() {
        return charts;
    }

    /** Returns the values of {@code $name} in SQL. */
    public Map<String, String> bindings() {
        return variables().todayIn(ZoneOffset.UTC).bindings();
    }

    public Path folder() {
        return folder;
    }

    Map<String, String> environment() {
        return environment;
    }

    Variables variables() {
        return names.variables();
    }

    Set<String> environmentNames() {
        return names.environmentUsed();
    }

    List<Recipient> recipients() {
        return recipients;
    }

    static TableName oneOf(Collection<TableName> declared, String text) {
        TableName name = TableName.parseTarget(text);
        if (!declared.contains(name)) {
            List<String> known = declared.stream().map(TableName::toString).toList();
            throw DecantException.usage(
                    FILE + " declares no table " + name,
                    Spelling.closest(text, known)
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("its tables are " + String.join(", ", known)));
        }
        return name;
    }
}
