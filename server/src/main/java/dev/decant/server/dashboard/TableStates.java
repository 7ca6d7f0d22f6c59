package dev.decant.server.dashboard;

import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Spelling;
import dev.decant.load.Job;
import dev.decant.load.Staleness;
import dev.decant.project.KeyWording;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.report.Reporter;
import dev.decant.server.trigger.Activity;
import dev.decant.server.trigger.Ended;
import dev.decant.source.http.WebSession;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * Works out how each table stands. It goes by what the destinations hold and the project says now, since any command
 * may have changed those; the server's own last run counts only until something later has happened.
 */
final class TableStates {
    /** A status with its reason, which is empty where none is needed, and the error behind it. */
    record State(Status status, String reason, List<Problem> problems) {
        State(Status status, String reason) {
            this(status, reason, List.of());
        }
    }

    private final Warehouse warehouse;
    private final Map<TableName, Instant> lastSeenRuns = new ConcurrentHashMap<>();
    private final Memo<TableName, Optional<String>> changes = new Memo<>(Integer.MAX_VALUE);

    TableStates(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** In the order of {@link PageData#names}. */
    Map<TableName, State> all(PageData data) {
        Map<TableName, State> states = new LinkedHashMap<>();
        for (TableName name : data.names()) {
            states.put(
                    name,
                    activity(name, data).or(() -> failure(name, data)).orElseGet(() -> contents(name, data, states)));
        }
        return states;
    }

    private static Optional<State> activity(TableName name, PageData data) {
        Activity.Running running = data.activity().running().get(name);
        if (running != null) {
            return Optional.of(new State(RunViews.statusOf(running), RunViews.summaryOf(name, running, data)));
        }
        return Optional.ofNullable(data.activity().waiting().get(name))
                .map(waiting -> new State(Status.QUEUED, RunViews.summaryOf(name, waiting)));
    }

    private Optional<State> failure(TableName name, PageData data) {
        Optional<DecantException> unlisted = data.triggers().watchFailure(name);
        if (unlisted.isPresent()) {
            Status status = unlisted.get().failure() == Failure.MISSING ? Status.NOT_FOUND : Status.FAILED;
            return Optional.of(new State(status, "Its files cannot be listed", List.of(data.problem(unlisted.get()))));
        }
        Optional<Ended> own = ownLastRun(name, data);
        if (own.isPresent() && own.get().result() instanceof TableResult.Done) {
            return Optional.empty();
        }
        Optional<Run> recorded = data.recordsOf(name).stream()
                .flatMap(record -> record.lastRun().stream())
                .filter(run -> run.result() == Run.Result.FAILED)
                .findFirst();
        if (own.isPresent()
                && own.get().result() instanceof TableResult.Failed failed
                && !own.get().isCancelled()) {
            // A mistake in the project that stops a load before it starts is on no record, and an edit may mend it.
            boolean mayBeMended = recorded.isEmpty()
                    && failed.error().failure() == Failure.USAGE
                    && !own.get().project().equals(data.project());
            return mayBeMended ? Optional.empty() : Optional.of(failed(data.problem(failed.error())));
        }
        return recorded.map(run -> failed(data.problem(run.detail(), "")));
    }

    private static State failed(Problem problem) {
        return new State(Status.FAILED, "Its last run failed", List.of(problem));
    }

    /** None if another command has run the table since, even if it has then dropped the table with its runs. */
    private Optional<Ended> ownLastRun(TableName name, PageData data) {
        Stream.concat(
                        data.lastChangeOf(name).stream(),
                        data.recordsOf(name).stream()
                                .flatMap(record -> record.lastRun().stream())
                                .map(Run::started))
                .forEach(time -> lastSeenRuns.merge(name, time, BinaryOperator.maxBy(Instant::compareTo)));
        return data.activity()
                .latestOf(name)
                .filter(own -> !lastSeenRuns.getOrDefault(name, Instant.MIN).isAfter(own.ended()));
    }

    private State contents(TableName name, PageData data, Map<TableName, State> earlier) {
        List<TableRecord> records = data.recordsOf(name);
        for (TableRecord record : records) {
            if (record.failure() != null) {
                String reason = data.secrets().redact(record.place()) + " cannot be asked about it";
                return new State(Status.UNREACHABLE, reason, List.of(data.problem(record.failure())));
            }
        }
        boolean exists = !records.isEmpty() && records.stream().allMatch(TableRecord::exists);
        Table table = data.declared().get(name);
        if (table == null) {
            return new State(exists ? Status.LOADED : Status.NEW, "");
        }
        if (records.isEmpty() && !table.isInWarehouse()) {
            return new State(Status.ELSEWHERE, "");
        }
        Optional<String> change = exists ? changeOf(table, records.get(0), data) : Optional.empty();
        return (exists && change.isEmpty() ? Optional.<State>empty() : missingRead(table, data))
                .or(() -> skipped(name, data, earlier))
                .or(() -> change.map(TableStates::outdated))
                .or(() -> exists && table.options().isModel()
                        ? outdatedRead(table, earlier).or(() -> newerRemoteRead(table, data))
                        : Optional.empty())
                .orElse(new State(exists ? Status.LOADED : Status.NEW, ""));
    }

    private Optional<String> changeOf(Table table, TableRecord record, PageData data) {
        if (table.name().isWildcard()) {
            return Optional.empty();
        }
        Object version =
                Arrays.asList(data.project(), data.warehouse().number(), record.state(), LocalDate.now(ZoneOffset.UTC));
        return changes.get(table.name(), version, () -> {
            try {
                TableState state = record.state() != null ? record.state() : warehouse.peek(table.name());
                return stalenessOf(table, data).changesSince(state).map(KeyWording::of);
            } catch (IOException | DecantException e) {
                // Its run would meet the same, such as a model in the place of a loaded table.
                return Optional.of("its definition changed");
            }
        });
    }

    private static Staleness stalenessOf(Table table, PageData data) {
        Project project = data.project();
        return new Staleness(
                new Job(table.name(), table.options(), project.variablesOf(table), false),
                project.loadContext(Reporter.SILENT, new WebSession()));
    }

    private static boolean readsOnlyTables(Table table, PageData data) {
        try {
            return stalenessOf(table, data).readsOnlyTables(data.names());
        } catch (IOException | DecantException e) {
            // Its file is being edited, and the project will be read again.
            return false;
        }
    }

    private static Optional<State> missingRead(Table table, PageData data) {
        List<TableName> known = data.names();
        return table.reads().stream()
                .filter(read -> !read.isWildcard())
                .filter(read -> !known.contains(read)
                        && data.project().declarationOf(read).isEmpty())
                .findFirst()
                .filter(read -> readsOnlyTables(table, data))
                .map(read -> {
                    String hint = Spelling.closest(
                                    read.toString(),
                                    known.stream().map(TableName::toString).toList())
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("declare it in " + Project.FILE + ", or load it");
                    Problem problem = data.problem(table.place().describe("there is no table " + read), hint);
                    return new State(Status.BROKEN, "It reads a table that does not exist", List.of(problem));
                });
    }

    private Optional<State> skipped(TableName name, PageData data, Map<TableName, State> earlier) {
        if (ownLastRun(name, data).map(Ended::result).orElse(null) instanceof TableResult.Skipped skipped) {
            return Optional.ofNullable(earlier.get(skipped.failed()))
                    .filter(cause -> cause.status().isFailure())
                    .map(cause -> new State(Status.SKIPPED, RunViews.summaryOf(skipped)));
        }
        return Optional.empty();
    }

    private static Optional<State> outdatedRead(Table table, Map<TableName, State> earlier) {
        return table.reads().stream()
                .filter(read ->
                        earlier.containsKey(read) && earlier.get(read).status().isBehind())
                .findFirst()
                .map(read -> new State(Status.OUTDATED, "It reads " + read + ", which is not up to date"));
    }

    /** Outside the warehouse, only the times tell that a table has changed since its reader ran. */
    private static Optional<State> newerRemoteRead(Table table, PageData data) {
        Instant own = data.lastChangeOf(table.name()).orElse(Instant.MAX);
        return table.reads().stream()
                .filter(read -> data.declared().containsKey(read)
                        && !data.declared().get(read).isInWarehouse())
                .filter(read -> data.lastChangeOf(read).filter(own::isBefore).isPresent())
                .findFirst()
                .map(read -> outdated("table " + read + " changed"));
    }

    private static State outdated(String change) {
        return new State(Status.OUTDATED, "Since its last run, " + change);
    }
}
