package dev.decant.server.trigger;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Failures;
import dev.decant.options.CommitOptions;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.project.TableResult;
import dev.decant.report.Reporter;
import dev.decant.serve.ServerContext;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists one table's files, and asks for a run when one has come to rest. The load asks back which it may take. */
final class Watch {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(30);
    private static final Duration EMPTY_FILE_QUIET = Duration.ofDays(1);
    private static final int MOST_DOUBLINGS = 7;

    /** An object appears in a bucket whole, or not at all. */
    private static final Pattern OBJECT = Pattern.compile("(?i)(gs|s3)://");

    private record Sighting(Listing listing, Instant restsAt) {}

    private final ServerContext context;
    private final Runner runner;
    private Map<String, Sighting> listed = Map.of();

    /** What loads have met beyond the listing: a file that came in between, or one of an earlier day. */
    private final Map<String, Sighting> strays = new HashMap<>();

    private Map<String, Listing> offered = Map.of();
    private @Nullable Table offeredTo;
    private Duration quiet = Duration.ofDays(1);
    private boolean loadsOnce;
    private Instant calmAt = Instant.MIN;
    private Instant lookedAt = Instant.MIN;
    private Instant nextLook = Instant.MIN;
    private Instant runAgainAt = Instant.MAX;
    private boolean isOwed;
    private boolean isLooking;
    private boolean isHurried;
    private boolean isRemote;
    private int failedRuns;
    private @Nullable DecantException failure;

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
        return Optional.ofNullable(failure);
    }

    synchronized long unfinished() {
        return listed.values().stream()
                .filter(file -> file.restsAt().isAfter(lookedAt))
                .count();
    }

    void look(Project project, Table table) {
        try {
            if (take(list(project, table), table)) {
                runner.request(project, Set.of(table.name()), Cause.WATCH).whenEnded(this::retryIfWorthIt);
            }
        } catch (IOException | RuntimeException e) {
            fail(Failures.explain(e));
        } finally {
            endLook(table.options().trigger.watchEvery);
        }
    }

    synchronized boolean isWritten(Origin origin) {
        Listing listing = origin.listing().orElse(null);
        if (listing == null || OBJECT.matcher(origin.name()).lookingAt()) {
            return true;
        }
        Instant now = context.clock().instant();
        Sighting sighting = sight(origin.name(), listing, now);
        if (!sighting.restsAt().isAfter(now)) {
            return true;
        }
        if (!listed.containsKey(origin.name())) {
            strays.put(origin.name(), sighting);
            runAgainAt = sighting.restsAt();
        }
        // A run that lacks one file may leave the others too.
        isOwed = true;
        return false;
    }

    private Map<String, Listing> list(Project project, Table table) throws IOException {
        SourceContext source = new SourceContext(
                SourceContext.Use.LOAD,
                context.folder(),
                context.folder(),
                Path.of(System.getProperty("java.io.tmpdir")),
                project.variablesOf(table),
                context.environment(),
                InputStream.nullInputStream(),
                Reporter.SILENT);
        Map<String, Listing> files = new HashMap<>();
        try (Origins origins = Sources.resolve(table.options().source.skippingMissing(), source)) {
            for (Origin origin : origins) {
                if (origin.name().matches("(?is)https?://.*")) {
                    throw DecantException.usage(
                            table.place(), "a web address cannot be watched", "give the table a schedule instead");
                }
                origin.listing().ifPresent(listing -> files.put(origin.name(), listing));
            }
            noteRemote(origins.list().stream().anyMatch(origin -> origin.kind() != Origin.Kind.FILE));
        }
        return files;
    }

    private synchronized void noteRemote(boolean remote) {
        isRemote = remote;
    }

    /** Notes a listing, and tells whether it calls for a run. */
    @SuppressWarnings("ReferenceEquality") // Each reading of the project has tables of its own.
    private synchronized boolean take(Map<String, Listing> files, Table table) {
        Instant now = context.clock().instant();
        quiet = seconds(table.options().trigger.watchQuiet);
        CommitOptions.Mode mode = table.options().commit.mode;
        loadsOnce = mode == null || mode == CommitOptions.Mode.ONCE;
        failure = null;
        if (!files.keySet().containsAll(listed.keySet())) {
            // What is deleted may be about to be written again.
            calmAt = now.plus(quiet);
        }
        Map<String, Sighting> seen = new HashMap<>();
        Map<String, Listing> resting = new HashMap<>();
        files.forEach((name, listing) -> {
            Sighting sighting = sight(name, listing, now);
            seen.put(name, sighting);
            if (!sighting.restsAt().isAfter(now)) {
                resting.put(name, listing);
            }
        });
        listed = seen;
        strays.values()
                .removeIf(stray -> stray.restsAt().plus(Duration.ofDays(1)).isBefore(now));
        strays.keySet().removeAll(seen.keySet());

        boolean isCalm = resting.size() == files.size() && !calmAt.isAfter(now);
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

    /** A file's own time proves nothing: copies keep an old one, and servers' clocks differ. */
    private Sighting sight(String name, Listing listing, Instant now) {
        // A slow export creates its file long before it writes, and once loaded, the file could never be filled.
        Duration wait = loadsOnce && listing.size() == 0 ? EMPTY_FILE_QUIET : quiet;
        Sighting earlier = listed.getOrDefault(name, strays.get(name));
        if (earlier != null
                && earlier.listing().equals(listing)
                && !earlier.restsAt().isAfter(now.plus(wait))) {
            return earlier;
        }
        return new Sighting(listing, OBJECT.matcher(name).lookingAt() ? now : now.plus(wait));
    }

    private synchronized void endLook(@Nullable Double every) {
        lookedAt = context.clock().instant();
        nextLook = lookedAt.plus(seconds(every != null ? every : isRemote || failure != null ? 10 : 1));
        isLooking = false;
    }

    private synchronized void fail(DecantException error) {
        if (failure == null || !failure.toString().equals(error.toString())) {
            context.errors().accept(error);
        }
        failure = error;
    }

    /** An outage passes by itself; bad data waits for the files or the project to change. */
    private synchronized void retryIfWorthIt(List<TableResult> results) {
        boolean isOutage = results.stream()
                .anyMatch(result -> result instanceof TableResult.Failed failed
                        && failed.error().failure() == Failure.SERVICE);
        if (isOutage) {
            runAgainAt = context.clock()
                    .instant()
                    .plus(FIRST_RETRY.multipliedBy(1L << Math.min(failedRuns, MOST_DOUBLINGS)));
        }
        failedRuns = isOutage ? failedRuns + 1 : 0;
    }

    private static Duration seconds(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }
}
