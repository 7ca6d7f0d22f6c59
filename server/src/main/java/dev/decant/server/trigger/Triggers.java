package dev.decant.server.trigger;

import static java.util.stream.Collectors.toSet;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.project.InvalidProject;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.serve.ServerContext;
import dev.decant.source.Origin;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** All that starts runs. It has no threads of its own: each {@link #tick} starts what is due on the executor. */
public final class Triggers {
    private final ServerContext context;
    private final Executor executor;
    private final LiveProject live;
    private final Runner runner;
    private final Timetable timetable;
    private final Set<TableName> pushOnly;
    private final Map<TableName, Watch> watches = new ConcurrentHashMap<>();

    public Triggers(ServerContext context, Executor executor) throws IOException, InvalidProject {
        this.context = context;
        this.executor = executor;
        this.live = new LiveProject(context);
        this.runner = new Runner(context, executor, this::isWritten, this::afterRun);
        this.timetable = new Timetable(context, runner);
        this.pushOnly = context.options().pushOnly.isEmpty()
                ? Set.of()
                : Set.copyOf(live.project().named(context.options().pushOnly));
        keepWatches(live.project());
    }

    /** For one thread, several times a second. */
    public void tick() {
        try {
            Instant now = context.clock().instant();
            runner.advance();
            live.refresh(now);
            Project project = live.project();
            List<Table> watched = keepWatches(project);
            if (pushOnly.isEmpty()) {
                timetable.tick(project, now);
            }
            for (Table table : watched) {
                Watch watch = Objects.requireNonNull(watches.get(table.name()));
                if (watch.claimLook(now)) {
                    executor.execute(() -> watch.look(project, table));
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            context.errors().accept(Failures.explain(e));
        }
    }

    /** The last sound version of the project file. */
    public Project project() {
        return live.project();
    }

    /** What keeps the present version from being used. */
    public List<DecantException> mistakes() {
        return live.mistakes();
    }

    public Runner runner() {
        return runner;
    }

    public Optional<Instant> nextRun(TableName table) {
        return timetable.next(table);
    }

    /** Why the table's files cannot be listed, if they cannot: its server fails, or its folder is not there. */
    public Optional<DecantException> watchFailure(TableName table) {
        return Optional.ofNullable(watches.get(table)).flatMap(Watch::failure);
    }

    /** How many of the table's files are still being written. */
    public long unfinishedFiles(TableName table) {
        Watch watch = watches.get(table);
        return watch == null ? 0 : watch.unfinished();
    }

    /** Takes the news of an object in a bucket to the tables that may read it, except those that keep to a schedule. */
    public CompletableFuture<List<TableResult>> arrived(String address) {
        Project project = live.project();
        Set<TableName> readers = new HashSet<>();
        for (Table table : project.tables()) {
            Watch watch = watches.get(table.name());
            boolean isStarted =
                    pushOnly.isEmpty() ? !table.options().trigger.isAutomatic() : pushOnly.contains(table.name());
            if (watch != null && mayRead(project, table, address)) {
                watch.hurry();
            } else if (isStarted && mayRead(project, table, address)) {
                readers.add(table.name());
            }
        }
        return readers.isEmpty()
                ? CompletableFuture.completedFuture(List.of())
                : runner.request(project, readers, Cause.PUSH).results();
    }

    /** Runs the tables that a push names, or all that it may if it names none. */
    public CompletableFuture<List<TableResult>> pushed(List<String> names) {
        Project project = live.project();
        Set<TableName> tables = new HashSet<>(project.named(names));
        if (!pushOnly.isEmpty() && tables.retainAll(pushOnly) && !names.isEmpty()) {
            throw DecantException.usage("it names a table that --push-only does not", "add the table there");
        }
        return runner.request(project, tables, Cause.PUSH).results();
    }

    /** It compares up to the first wildcard; the load itself finds out the rest. */
    private static boolean mayRead(Project project, Table table, String address) {
        try {
            return project.locationsOf(table)
                    .filter(location -> location.startsWith("gs://"))
                    .anyMatch(location -> address.startsWith(location.replaceFirst("(?s)[*?\\[{%\\\\].*", "")));
        } catch (DecantException unrenderable) {
            // Its run will say what it lacks.
            return table.options().source.from.stream().anyMatch(location -> location.startsWith("gs://"));
        }
    }

    private List<Table> keepWatches(Project project) {
        List<Table> watched = project.tables().stream()
                .filter(table -> table.options().trigger.watch && pushOnly.isEmpty())
                .toList();
        watches.keySet().retainAll(watched.stream().map(Table::name).collect(toSet()));
        watched.forEach(table -> watches.computeIfAbsent(table.name(), name -> new Watch(context, runner)));
        return watched;
    }

    private boolean isWritten(Table table, Origin origin) {
        Watch watch = watches.get(table.name());
        return watch == null || watch.isWritten(table, origin);
    }

    /** What one table has sent away, another may be watching for. */
    private void afterRun(Table table) {
        if (!table.isInWarehouse() || table.options().commit.to.size() > 1) {
            watches.values().forEach(Watch::hurry);
        }
    }
}
