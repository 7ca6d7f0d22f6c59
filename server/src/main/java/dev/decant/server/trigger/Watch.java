package dev.decant.server.trigger;

import dev.decant.disk.OpenFiles;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Failures;
import dev.decant.options.CommitOptions;
import dev.decant.options.SourceOptions;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.report.Reporter;
import dev.decant.serve.ServerContext;
import dev.decant.source.Absence;
import dev.decant.source.Origin;
import dev.decant.source.Origins;
import dev.decant.source.SourceContext;
import dev.decant.source.Sources;
import dev.decant.source.transfer.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists one table's files, and asks for a run when one has come to rest. The load asks back which it may take. */
final class Watch {
    /** Unless told how often to look, a watch spends at most a tenth of its time on it. */
    private static final int REST_PER_LOOK = 9;

    private static final long MOST_REST_MILLIS = 60_000;

    private final ServerContext context;
    private final Runner runner;
    private Map<String, WatchedFile> listed = Map.of();

    /** What loads have met beyond the listing: a file that came in between, or one of an earlier day. */
    private final Map<String, WatchedFile> strays = new HashMap<>();

    private Map<String, Listing> offered = Map.of();
    private @Nullable Table offeredTo;
    private Instant calmAt = Instant.MIN;
    private Instant lookedAt = Instant.MIN;
    private Instant nextLook = Instant.MIN;
    private Instant runAgainAt = Instant.MAX;
    private boolean isOwed;
    private boolean isLooking;
    private boolean isHurried;
    private boolean isRemote;
    private int outages;
    private @Nullable DecantException failure;

    /** Says which path is not there. That starts no run, since it may yet appear. */
    private @Nullable DecantException absence;

    Watch(ServerContext context, Runner runner) {
        this.context = context;
        this.runner = runner;
    }

    /** Whether to {@link #look} now, which the caller then must. */
    synchronized boolean claimLook(Instant now) {
        if (isLooking || !(isHurried || !now.isBefore(nextLook) || now.isBefore(lookedAt))) {
            return false;
        }
        isLooking = true;
        isHurried = false;
        return true;
    }

    synchronized void hurry() {
        isHurried = true;
    }

    synchronized Optional<DecantException> failure() {
        return Optional.ofNullable(failure != null ? failure : absence);
    }

    synchronized long unfinished() {
        return listed.values().stream().filter(file -> !file.isFinished()).count();
    }

    void look(Project project, Table table) {
        Instant started = context.clock().instant();
        try {
            if (take(list(project, table), table)) {
                runner.request(project, Set.of(table.name()), Cause.WATCH).whenEnded(this::retryIfWorthIt);
            }
        } catch (IOException | RuntimeException e) {
            if (fail(Failures.explain(e))) {
                // Only a run sends the messages of notify.
                runner.request(project, Set.of(table.name()), Cause.WATCH);
            }
        } finally {
            endLook(started, table.options().trigger.watchEvery);
        }
    }

    synchronized boolean isWritten(Table table, Origin origin) {
        Listing listing = origin.listing().orElse(null);
        if (listing == null) {
            return true;
        }
        WatchedFile.Judge judge = judgeOf(table);
        WatchedFile earlier = earlier(origin);
        // The next look will judge it again; doing so here would list the open files once for each.
        boolean isJudged = listed.containsKey(origin.name())
                && earlier != null
                && earlier.listing().equals(listing);
        WatchedFile sighting = earlier != null && isJudged ? earlier : judge.see(origin, listing, earlier);
        if (sighting.isFinished()) {
            return true;
        }
        if (!listed.containsKey(origin.name())) {
            strays.put(origin.name(), sighting);
            runAgainAt = judge.now().plus(judge.quiet());
        }
        // A run that lacks one file may leave the others too.
        isOwed = true;
        return false;
    }

    private Map<Origin, Listing> list(Project project, Table table) throws IOException {
        SourceContext source = new SourceContext(
                SourceContext.Use.LOAD,
                context.folder(),
                context.folder(),
                Path.of(System.getProperty("java.io.tmpdir")),
                project.variablesOf(table),
                context.environment(),
                InputStream.nullInputStream(),
                Reporter.SILENT,
                table.options().decode.encoding);
        Map<Origin, Listing> files = new HashMap<>();
        try (Origins origins = Sources.resolve(table.options().source.skippingMissing(), source)) {
            for (Origin origin : origins) {
                if (origin.kind() != Origin.Kind.FILE && origin.name().matches("(?is)https?://.*")) {
                    throw DecantException.usage(
                            table.place(), "a web address cannot be watched", "give the table a schedule instead");
                }
                origin.listing().ifPresent(listing -> files.put(origin, listing));
            }
            noteSources(
                    origins.list().stream().anyMatch(origin -> origin.kind() != Origin.Kind.FILE),
                    absenceAmong(origins, table));
        }
        return files;
    }

    /** A path that holds the date is absent until the day's files come, and an empty folder is no mistake. */
    private static @Nullable DecantException absenceAmong(Origins origins, Table table) {
        SourceOptions source = table.options().source;
        if (source.missing != SourceOptions.Missing.FAIL
                || source.from.stream().anyMatch(from -> from.contains("${date"))) {
            return null;
        }
        return origins.list().stream()
                .flatMap(origin -> origin.knownAbsence().stream())
                .filter(error -> !Absence.isEmptyFolder(error))
                .findFirst()
                .map(error -> DecantException.missing(
                        error.place(),
                        error.reason(),
                        "check the table's `from`; it loads as soon as this path has files"))
                .orElse(null);
    }

    private synchronized void noteSources(boolean remote, @Nullable DecantException missing) {
        isRemote = remote;
        absence = missing;
    }

    /** Notes a listing, and tells whether it calls for a run. */
    @SuppressWarnings("ReferenceEquality") // Each reading of the project has tables of its own.
    private synchronized boolean take(Map<Origin, Listing> files, Table table) {
        WatchedFile.Judge judge = judgeOf(table);
        Instant now = judge.now();
        CommitOptions.Mode mode = table.options().commit.mode;
        failure = null;
        Map<String, WatchedFile> seen = new HashMap<>();
        Map<String, Listing> resting = new HashMap<>();
        files.forEach((origin, listing) -> {
            WatchedFile sighting = judge.see(origin, listing, earlier(origin));
            seen.put(origin.name(), sighting);
            if (sighting.isFinished()) {
                resting.put(origin.name(), listing);
            }
        });
        if (!seen.keySet().containsAll(listed.keySet())) {
            // What is deleted may be about to be written again.
            calmAt = now.plus(judge.quiet());
        }
        listed = seen;
        strays.values()
                .removeIf(stray -> stray.since()
                        .plus(judge.quiet())
                        .plus(Duration.ofDays(1))
                        .isBefore(now));
        strays.keySet().removeAll(seen.keySet());

        boolean isCalm = resting.size() == seen.size() && !calmAt.isAfter(now);
        boolean hasNews = table != offeredTo || !offered.entrySet().containsAll(resting.entrySet());
        boolean isDue =
                isCalm ? hasNews || isOwed || !offered.equals(resting) : hasNews && mode != CommitOptions.Mode.REPLACE;
        if ((!isDue || resting.isEmpty()) && runAgainAt.isAfter(now)) {
            return false;
        }
        offered = resting;
        offeredTo = table;
        isOwed = false;
        runAgainAt = Instant.MAX;
        return true;
    }

    private WatchedFile.Judge judgeOf(Table table) {
        return new WatchedFile.Judge(table.options(), context.clock().instant(), new OpenFiles());
    }

    private @Nullable WatchedFile earlier(Origin origin) {
        return listed.getOrDefault(origin.name(), strays.get(origin.name()));
    }

    private synchronized void endLook(Instant started, @Nullable Double every) {
        lookedAt = context.clock().instant();
        long rest = Math.min(
                MOST_REST_MILLIS,
                REST_PER_LOOK * Duration.between(started, lookedAt).toMillis());
        long usual = isRemote || failure != null ? 10_000 : 1000;
        nextLook = lookedAt.plusMillis(every != null ? Math.round(every * 1000) : Math.max(usual, rest));
        isLooking = false;
    }

    /** Tells whether an outage has just begun. */
    private synchronized boolean fail(DecantException error) {
        boolean isOutage = error.failure() == Failure.SERVICE && failure == null;
        if (!isOutage && (failure == null || !failure.toString().equals(error.toString()))) {
            context.errors().accept(error);
        }
        failure = error;
        return isOutage;
    }

    private synchronized void retryIfWorthIt(List<TableResult> results) {
        outages = Outages.anyIn(results) ? outages + 1 : 0;
        if (outages > 0) {
            runAgainAt = context.clock().instant().plus(Outages.BACKOFF.after(outages));
        }
    }
}
