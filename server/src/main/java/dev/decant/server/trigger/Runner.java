package dev.decant.server.trigger;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.memory.MemoryBound;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.serve.ServerContext;
import dev.decant.source.Origin;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Starts the load of each table as soon as those that it needs have ended, in the order of the requests. A table is
 * never loaded twice at once, and all the requests that are ready for it then share one load.
 */
public final class Runner {
    private static final int MOST_BUSY = 4;
    private static final int MOST_WITH_SILENT = 16;
    private static final long BYTES_PER_LOAD = 512 * MemoryBound.MIB;
    private static final int REMEMBERED = 200;

    /** A source that has given nothing for this long does not count among those that run at once. */
    public static final Duration SILENCE = Duration.ofSeconds(5);

    private final ServerContext context;
    private final Executor executor;
    private final BiPredicate<Table, Origin> isWritten;
    private final Consumer<Table> onChange;
    private final List<Pass> passes = new ArrayList<>();
    private final Map<TableName, Task> running = new LinkedHashMap<>();
    private final Deque<Ended> recent = new ArrayDeque<>();
    private final long mostBusy =
            Math.max(1, Math.min(MOST_BUSY, MemoryBound.ofProcess().bytes() / BYTES_PER_LOAD));
    private int passesEnding;
    private long changes;
    private boolean isStopping;

    Runner(ServerContext context, Executor executor, BiPredicate<Table, Origin> isWritten, Consumer<Table> onChange) {
        this.context = context;
        this.executor = executor;
        this.isWritten = isWritten;
        this.onChange = onChange;
    }

    /** Asks for a run of some tables. */
    public Pass request(Project project, Set<TableName> roots, Cause cause) {
        List<Table> tables = Passes.around(roots, project, this::mayFollow, this::exists);
        Pass pass = new Pass(project, tables, cause, context.reporter(), isWritten);
        enqueue(pass);
        advance();
        return pass;
    }

    /** Stops the loads of some tables, under way or waiting, and those of the tables that wait to read them. */
    public void cancel(Predicate<TableName> isMeant) {
        markCancelled(isMeant);
        advance();
    }

    public synchronized Activity activity() {
        Map<TableName, Activity.Running> underWay = new LinkedHashMap<>();
        running.forEach((name, task) -> underWay.put(
                name, new Activity.Running(task.pass.cause, progressOf(task), task.cancellation.isCancelled())));
        Map<TableName, Activity.Waiting> waiting = new LinkedHashMap<>();
        for (Task task : untaken()) {
            List<TableName> awaited = running.containsKey(task.name()) ? List.of(task.name()) : task.awaited();
            waiting.putIfAbsent(task.name(), new Activity.Waiting(task.pass.cause, awaited));
        }
        return new Activity(underWay, waiting, List.copyOf(recent));
    }

    /** Counts the commits, at any destination. */
    public synchronized long changes() {
        return changes;
    }

    /** Begins no more passes, and waits for those under way. A load that is cut off commits nothing. */
    public synchronized void stop(Duration patience) {
        isStopping = true;
        List<Pass> unbegun = passes.stream().filter(pass -> !pass.hasBegun()).toList();
        passes.removeAll(unbegun);
        unbegun.forEach(pass -> pass.results().cancel(false));
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while ((!passes.isEmpty() || passesEnding > 0) && System.nanoTime() < deadline) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        passes.clear();
        for (TableName table : running.keySet()) {
            context.reporter()
                    .warn(
                            Place.of(table.toString()),
                            "its load was cut off",
                            "the next run takes it up; no row is lost or doubled");
        }
    }

    /** Starts what is ready. Time alone can make a load ready, when another has gone silent. */
    void advance() {
        takeReady().forEach(executor::execute);
    }

    private synchronized void enqueue(Pass pass) {
        if (isStopping) {
            pass.results().cancel(false);
        } else {
            passes.add(pass);
        }
    }

    private synchronized void markCancelled(Predicate<TableName> isMeant) {
        running.values().stream().filter(task -> isMeant.test(task.name())).forEach(task -> task.cancellation.cancel());
        Set<TableName> cancelled = new HashSet<>(running.keySet());
        cancelled.removeIf(isMeant.negate());
        for (Task task : untaken()) {
            if (isMeant.test(task.name()) || task.after.stream().anyMatch(read -> isCancelledRead(task, read))) {
                task.isTaken = true;
                task.cancellation.cancel();
                task.result = task.cancelled();
                if (cancelled.add(task.name())) {
                    Instant now = Instant.now();
                    remember(new Ended(task.result, task.pass.project, task.pass.cause, now, now, List.of()));
                }
            }
        }
    }

    private boolean isCancelledRead(Task reader, Task read) {
        Task loading = running.get(read.name());
        Task doer = loading != null && loading.twins.contains(read) ? loading : read;
        return reader.table.reads().contains(read.name()) && doer.cancellation.isCancelled();
    }

    private synchronized List<Runnable> takeReady() {
        List<Runnable> ready = new ArrayList<>();
        List<Task> waiting = untaken();
        for (Task task : waiting) {
            if (!task.isTaken
                    && !running.containsKey(task.name())
                    && task.awaited().isEmpty()
                    && hasRoom()) {
                LoadReport report = new LoadReport(context.reporter());
                task.report = report;
                task.isTaken = true;
                waiting.stream().filter(other -> other.isServedBy(task)).forEach(task.twins::add);
                task.twins.forEach(twin -> twin.isTaken = true);
                running.put(task.name(), task);
                Optional<TableName> stoppedBy = task.stoppedBy();
                ready.add(() -> run(task, stoppedBy, report));
            }
        }
        for (Pass pass : passes.stream().filter(Pass::hasAllResults).toList()) {
            passes.remove(pass);
            passesEnding++;
            ready.add(() -> end(pass));
        }
        return ready;
    }

    private List<Task> untaken() {
        return passes.stream()
                .flatMap(pass -> pass.tasks.stream())
                .filter(task -> !task.isTaken)
                .toList();
    }

    private boolean hasRoom() {
        return running.size() < MOST_WITH_SILENT
                && running.values().stream().filter(task -> !isSilent(task)).count() < mostBusy;
    }

    private static boolean isSilent(Task task) {
        LoadReport.Progress progress = progressOf(task);
        return !task.table.options().isModel()
                && progress.isDownloading()
                && progress.moved().plus(SILENCE).isBefore(Instant.now());
    }

    private static LoadReport.Progress progressOf(Task task) {
        return Objects.requireNonNull(task.report).progress();
    }

    private void run(Task task, Optional<TableName> stoppedBy, LoadReport report) {
        TableResult result =
                stoppedBy.isPresent() ? new TableResult.Skipped(task.name(), stoppedBy.get()) : load(task, report);
        Ended ended = new Ended(
                result,
                task.pass.project,
                task.pass.cause,
                report.progress().started(),
                Instant.now(),
                report.warnings());
        try {
            announce(ended, task.table);
        } finally {
            finish(task, ended);
            advance();
        }
    }

    private static TableResult load(Task task, LoadReport report) {
        try {
            TableResult result = task.cancellation.run(() -> task.pass.session().load(task.table, report));
            return result instanceof TableResult.Failed && task.cancellation.isCancelled() ? task.cancelled() : result;
        } catch (IOException | RuntimeException | Error e) {
            return new TableResult.Failed(task.name(), Failures.explain(e));
        }
    }

    private void announce(Ended ended, Table table) {
        if (ended.result() instanceof TableResult.Done done) {
            context.reporter().note(done.outcome().sentence());
        } else if (ended.isCancelled()) {
            context.reporter().note(table.name() + ": cancelled");
        } else if (ended.result() instanceof TableResult.Failed failed) {
            context.errors().accept(failed.namingTable());
        }
        if (ended.isChange()) {
            onChange.accept(table);
        }
    }

    private synchronized void finish(Task task, Ended ended) {
        running.remove(task.name());
        task.result = ended.result();
        task.twins.forEach(twin -> twin.result = ended.result());
        remember(ended);
    }

    /** Of the runs that find nothing to do, a table keeps only its last. */
    private void remember(Ended ended) {
        recent.removeIf(earlier -> earlier.table().equals(ended.table())
                && earlier.result() instanceof TableResult.Done
                && !earlier.isChange());
        recent.addFirst(ended);
        if (recent.size() > REMEMBERED) {
            forgetOldestOutdated();
        }
        changes += ended.isChange() ? 1 : 0;
    }

    /** A table's latest result stays, however often others run, since its state may follow from it. */
    private void forgetOldestOutdated() {
        Set<TableName> seen = new HashSet<>();
        recent.stream()
                .filter(ended -> !seen.add(ended.table()))
                .reduce((newer, older) -> older)
                .ifPresent(recent::remove);
    }

    private void end(Pass pass) {
        try {
            pass.sendMessages();
        } catch (RuntimeException | Error e) {
            context.errors().accept(Failures.explain(e));
        } finally {
            showUnsentMessages(pass);
            pass.complete();
            countEnded();
        }
    }

    /** A message that was not sent shows with the pass's last table. */
    private synchronized void showUnsentMessages(Pass pass) {
        List<LoadReport.Warning> warnings = pass.messages.warnings();
        if (warnings.isEmpty()) {
            return;
        }
        TableName table = pass.tasks.get(pass.tasks.size() - 1).name();
        recent.stream().filter(ended -> ended.table().equals(table)).findFirst().ifPresent(last -> {
            recent.remove(last);
            recent.addFirst(last.with(warnings));
        });
    }

    private synchronized void countEnded() {
        passesEnding--;
        notifyAll();
    }

    private boolean mayFollow(TableName model) {
        List<String> only = context.options().pushOnly;
        return only.isEmpty() || only.stream().map(TableName::parse).anyMatch(model::equals);
    }

    private boolean exists(TableName table) {
        try {
            return Warehouse.at(context.folder()).peek(table).exists();
        } catch (IOException | DecantException e) {
            // Its load will meet the same failure, and report it.
            return false;
        }
    }
}
