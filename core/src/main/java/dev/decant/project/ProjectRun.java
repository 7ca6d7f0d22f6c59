package dev.decant.project;

import static java.util.stream.Collectors.toSet;

import dev.decant.destination.TableName;
import dev.decant.error.Failures;
import dev.decant.load.Job;
import dev.decant.load.Loader;
import dev.decant.load.Step;
import dev.decant.report.Reporter;
import dev.decant.source.Origin;
import dev.decant.source.http.SharedAnswers;
import dev.decant.source.http.WebSession;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One pass over tables of a project. A table's failure is a result, not an exception, and stops only its dependents.
 * Passes may overlap, in threads or processes, since each load takes its table's lock.
 */
public final class ProjectRun {
    @FunctionalInterface
    private interface Work {
        TableResult on(Loader loader, Job job) throws IOException;
    }

    private final Project project;
    private final List<Table> tables;
    private final Set<TableName> rebuilt;
    private final Reporter reporter;
    private final @Nullable BiPredicate<Table, Origin> isWritten;

    /**
     * Prepares a pass.
     *
     * @param tables each after those that it reads
     * @param rebuilt those among them to load afresh
     */
    public ProjectRun(Project project, List<Table> tables, Set<TableName> rebuilt, Reporter reporter) {
        this(project, tables, rebuilt, reporter, null);
    }

    /** Prepares a pass that leaves alone the origins which are not yet written to their end. */
    public ProjectRun(
            Project project,
            List<Table> tables,
            Set<TableName> rebuilt,
            Reporter reporter,
            @Nullable BiPredicate<Table, Origin> isWritten) {
        this.isWritten = isWritten;
        this.project = project;
        this.tables = tables;
        this.rebuilt = rebuilt;
        this.reporter = reporter;
    }

    /** Loads the tables, then sends the messages of {@code notify}. The listener has each result as it comes. */
    public List<TableResult> load(Consumer<TableResult> listener) {
        try (Session session = open();
                EarlyLoads loads = new EarlyLoads(project, tables, reporter, session::load)) {
            List<TableResult> results = pass(loads::finish, listener);
            session.sendMessages(results);
            return results;
        }
    }

    /** For a caller that decides for itself when each table is loaded. */
    public Session open() {
        return new Session();
    }

    /** What the loads of one pass share. Any number of threads may use it. */
    public final class Session implements AutoCloseable {
        private final Notifier notifier = new Notifier(project, reporter);
        private final WebSession web = new WebSession();
        private final SharedAnswers answers = new SharedAnswers();

        private Session() {}

        public TableResult load(Table table, Reporter own) {
            Work load = (loader, job) -> new TableResult.Done(job.table(), loader.load(job));
            return attempt(load, table, own, sharesAddress(table) ? web.sharing(answers) : web);
        }

        /** Tells the recipients of {@code notify} of these results. */
        public void sendMessages(List<TableResult> results) {
            notifier.send(results);
        }

        @Override
        public void close() {
            answers.close();
        }
    }

    /** Works out what {@link #load} would do. It downloads no data, writes nothing and sends no message. */
    public List<TableResult> preview(Consumer<TableResult> listener) {
        Set<TableName> changing = new HashSet<>();
        Work plan = (loader, job) -> {
            List<Step> steps = loader.preview(job, changing);
            if (steps.stream().anyMatch(step -> step.action() != Step.Action.RENAME)) {
                changing.add(job.table());
            }
            return new TableResult.Planned(job.table(), steps);
        };
        WebSession web = new WebSession();
        return pass(table -> attempt(plan, table, reporter, web), listener);
    }

    /** Answers are kept only where another table could want them. */
    private boolean sharesAddress(Table table) {
        Set<String> own = addressesOf(table);
        return tables.stream()
                .anyMatch(
                        other -> !other.name().equals(table.name()) && !Collections.disjoint(own, addressesOf(other)));
    }

    private static Set<String> addressesOf(Table table) {
        return table.options().source.from.stream()
                .map(from -> from.split("\\?", 2)[0])
                .collect(toSet());
    }

    private List<TableResult> pass(Function<Table, TableResult> work, Consumer<TableResult> listener) {
        List<TableResult> results = new ArrayList<>();
        Map<TableName, TableName> stoppedBy = new HashMap<>();
        for (Table table : tables) {
            Optional<TableName> cause = table.reads().stream()
                    .map(stoppedBy::get)
                    .filter(Objects::nonNull)
                    .findFirst();
            TableResult result =
                    cause.isPresent() ? new TableResult.Skipped(table.name(), cause.get()) : work.apply(table);
            if (cause.isPresent() || result instanceof TableResult.Failed) {
                stoppedBy.put(table.name(), cause.orElse(table.name()));
            }
            results.add(result);
            listener.accept(result);
        }
        return results;
    }

    private TableResult attempt(Work work, Table table, Reporter own, WebSession web) {
        Loader loader = new Loader(
                project.loadContext(own, web),
                project.tables().stream().map(Table::name).collect(toSet()));
        try {
            project.requireReadable(table);
            return work.on(
                    loader,
                    new Job(
                            table.name(),
                            table.options(),
                            project.variablesOf(table),
                            rebuilt.contains(table.name()),
                            true,
                            isWritten == null ? null : origin -> isWritten.test(table, origin)));
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return new TableResult.Failed(table.name(), Failures.explain(e));
        }
    }
}
