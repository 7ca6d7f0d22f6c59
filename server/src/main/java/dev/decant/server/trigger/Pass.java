package dev.decant.server.trigger;

import dev.decant.project.Project;
import dev.decant.project.ProjectRun;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.report.Reporter;
import dev.decant.source.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run over some tables, from the request to its end. */
public final class Pass {
    final Project project;
    final Cause cause;
    final List<Task> tasks = new ArrayList<>();

    /** Takes the warnings about the messages of {@code notify}. */
    final LoadReport messages;

    private final ProjectRun run;
    private final CompletableFuture<List<TableResult>> results = new CompletableFuture<>();
    private ProjectRun.@Nullable Session session;

    /** The tables come each after those that it reads. */
    Pass(Project project, List<Table> tables, Cause cause, Reporter log, BiPredicate<Table, Origin> isWritten) {
        this.project = project;
        this.cause = cause;
        this.messages = new LoadReport(log);
        this.run = new ProjectRun(project, tables, Set.of(), messages, isWritten);
        for (Table table : tables) {
            Task task = new Task(this, table);
            Predicate<Table> comesFirst = Passes.mustPrecede(table, project);
            tasks.stream().filter(earlier -> comesFirst.test(earlier.table)).forEach(task.after::add);
            tasks.add(task);
        }
    }

    /** It is cancelled if the server stops before the run starts. */
    public CompletableFuture<List<TableResult>> results() {
        return results;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The actions only take notes.
    void whenEnded(Consumer<List<TableResult>> action) {
        results.thenAccept(action);
    }

    synchronized ProjectRun.Session session() {
        if (session == null) {
            session = run.open();
        }
        return session;
    }

    boolean hasBegun() {
        return tasks.stream().anyMatch(task -> task.isTaken);
    }

    boolean hasAllResults() {
        return tasks.stream().allMatch(task -> task.result != null);
    }

    /** Tells of its own loads only, since another pass tells of a shared one. What was cancelled is no news. */
    void sendMessages() {
        List<Task> own = tasks.stream().filter(task -> task.report != null).toList();
        if (!own.isEmpty()) {
            try (ProjectRun.Session open = session()) {
                open.sendMessages(resultsOf(own).stream()
                        .filter(result -> !Ended.isCancelled(result))
                        .toList());
            }
        }
    }

    void complete() {
        results.complete(resultsOf(tasks));
    }

    private static List<TableResult> resultsOf(List<Task> some) {
        return some.stream().map(task -> Objects.requireNonNull(task.result)).toList();
    }
}
