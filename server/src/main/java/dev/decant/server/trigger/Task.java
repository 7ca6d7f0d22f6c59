package dev.decant.server.trigger;

import dev.decant.destination.TableName;
import dev.decant.duckdb.Cancellation;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The load of one table in one {@link Pass}. The {@link Runner}'s lock guards its fields. */
final class Task {
    final Pass pass;
    final Table table;
    final Cancellation cancellation = new Cancellation();

    /** The tasks of its pass that must end first. */
    final List<Task> after = new ArrayList<>();

    /** The tasks of other passes that were ready when it started, and take its result as theirs. */
    final List<Task> twins = new ArrayList<>();

    boolean isTaken;

    /** Null unless it has started a load of its own. */
    @Nullable
    LoadReport report;

    @Nullable
    TableResult result;

    Task(Pass pass, Table table) {
        this.pass = pass;
        this.table = table;
    }

    TableName name() {
        return table.name();
    }

    /** The tables whose loads it still waits for. */
    List<TableName> awaited() {
        return after.stream()
                .filter(task -> task.result == null)
                .map(Task::name)
                .toList();
    }

    /** The table whose failure keeps this one from being tried. */
    Optional<TableName> stoppedBy() {
        return after.stream()
                .filter(task -> table.reads().contains(task.name()))
                .flatMap(task -> task.result instanceof TableResult.Skipped skipped
                        ? Stream.of(skipped.failed())
                        : task.result instanceof TableResult.Failed ? Stream.of(task.name()) : Stream.empty())
                .findFirst();
    }

    /** Whether a task that starts now does all that this one would. */
    @SuppressWarnings("ReferenceEquality") // Each reading of the project has tables of its own.
    boolean isServedBy(Task starting) {
        return !isTaken
                && table == starting.table
                && awaited().isEmpty()
                && stoppedBy().equals(starting.stoppedBy());
    }

    TableResult cancelled() {
        return new TableResult.Failed(name(), Cancellation.error());
    }
}
