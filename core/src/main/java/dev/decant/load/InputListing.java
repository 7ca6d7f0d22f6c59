package dev.decant.load;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.error.DecantException;
import dev.decant.load.plan.Settings;
import dev.decant.options.SourceOptions;
import dev.decant.report.Reporter;
import dev.decant.source.Absence;
import dev.decant.source.Extraction;
import dev.decant.source.Origin;
import dev.decant.source.Origins;
import dev.decant.source.SourceContext;
import dev.decant.source.Sources;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The origins that a run looks at. A source that follows the date has more than today's. */
final class InputListing implements Closeable {
    private static final Pattern PUBLISHED = Pattern.compile("warehouse/.+/part-[-0-9a-f]+\\.parquet");

    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private static final int DAYS_ASKED_AGAIN = 90;

    /** What a run wants of an origin. */
    enum Interest {
        ANYTHING,
        /** It is of a day that is loaded, and any change but growth comes too late. */
        GROWTH,
        /** The run does not name it, and reads it only if it still holds what was loaded. */
        LOADED_CONTENT
    }

    private final Job job;
    private final LoadContext context;
    private final Path scratch;
    private final boolean followsDate;
    private Extraction extraction;
    private boolean isIdle;
    private final List<Origins> opened = new ArrayList<>();
    private final List<Origin> origins = new ArrayList<>();
    private final Set<Origin> unfinished = new HashSet<>();
    private final Map<Origin, Interest> interests = new HashMap<>();

    /** The origins of the run's own days and of those that were skipped before, be they there or not. */
    private final List<Origin> expected = new ArrayList<>();

    InputListing(Job job, LoadContext context, Path scratch) {
        this.job = job;
        this.context = context;
        this.scratch = scratch;
        this.extraction = Extraction.of(job.options().unpack.members);
        followsDate = uses(Variables.DATE);
    }

    /** Lists a job's origins, to learn what they are rather than to read them. */
    static InputListing ofNames(Job job, LoadContext context) throws IOException {
        InputListing listing = new InputListing(job, context, Path.of(System.getProperty("java.io.tmpdir")));
        listing.extraction = job.table().isWildcard() ? listing.extraction.takingAll() : listing.extraction;
        listing.origins.addAll(
                listing.resolve(job.options().source, job.variables().since(Variables.SINCE), Reporter.SILENT));
        return listing;
    }

    /** Says, before any is listed, which of their rows are wanted. */
    void ask(Extraction wanted) {
        extraction = wanted;
    }

    /** Whether the source has a placeholder for a variable. */
    boolean uses(String variable) {
        SourceOptions source = job.options().source;
        return Stream.of(source.from, source.requestTemplates())
                .flatMap(Collection::stream)
                .filter(text -> text.contains("${"))
                .filter(text -> !new File(context.base().toFile(), text).exists())
                .anyMatch(text ->
                        job.variables().namesUsedBy(Template.parse(text)).contains(variable));
    }

    boolean followsDate() {
        return followsDate;
    }

    List<Origin> origins() {
        return origins;
    }

    /** Lists the run's own days, and those missed since the table's last load. */
    void list(Ledger ledger) throws IOException {
        Variables today = job.variables();
        // A replacement is the latest day alone, however long ago the one before it was.
        boolean catchesUp = followsDate && !job.rules().reloads();
        String last = catchesUp ? datesOf(ledger.inputs()).floor(dateOf(today.values())) : null;
        Variables days = last == null ? today : today.catchingUpFrom(resumeAfter(last, ledger));
        origins.addAll(resolveUnlessIdle(days));
        expected.addAll(origins);
        if (last != null && today.isCatchingUpFrom(LocalDate.parse(last))) {
            // That day was not over when it was loaded: files may have come since, or grown.
            Set<String> known = namesOf(ledger.inputs());
            Interest interest = job.rules().takesCorrections() ? Interest.ANYTHING : Interest.GROWTH;
            boolean asksTwice =
                    interest == Interest.ANYTHING || job.options().source.paging.isEmpty();
            addEarlier(last, name -> asksTwice || !known.contains(name), interest);
        }
        List<String> skipped = new Settings(ledger.settings())
                .skippedDays().stream()
                        .filter(day ->
                                last != null && day.compareTo(last) < 0 && today.isCatchingUpFrom(LocalDate.parse(day)))
                        .toList();
        if (asksAgain() && !skipped.isEmpty()) {
            expected.addAll(addEarlier(
                    String.join(",", skipped), Predicate.not(namesOf(ledger.inputs())::contains), Interest.ANYTHING));
        }
    }

    /** Whether the source is a watched folder that holds no files, which is its usual state between arrivals. */
    boolean isIdle() {
        return isIdle;
    }

    /** Takes out the origins that are still being written, and returns them. */
    Set<Origin> leaveUnfinished() {
        Predicate<Origin> isWritten = job.isWritten();
        if (isWritten != null) {
            origins.stream().filter(isWritten.negate()).forEach(unfinished::add);
            origins.removeIf(unfinished::contains);
        }
        return unfinished;
    }

    /** Whether a run would go wrong without these origins: drop their rows, mistake a rename, or pass their day. */
    boolean needs(Set<Origin> unfinished, Ledger ledger) {
        if (unfinished.isEmpty()) {
            return false;
        }
        Set<String> known = namesOf(ledger.inputs());
        String lastDay = origins.stream()
                .map(origin -> dateOf(origin.values()))
                .max(String::compareTo)
                .orElse("");
        return job.rules().reloads()
                || origins.isEmpty()
                || unfinished.stream()
                        .anyMatch(origin -> known.contains(origin.name())
                                || dateOf(origin.values()).compareTo(lastDay) < 0);
    }

    /** For a rebuild, in which no day is over. */
    void takeAnything() {
        interests.clear();
    }

    Interest interestIn(Origin origin) {
        return interests.getOrDefault(origin, Interest.ANYTHING);
    }

    /** Adds the origins of some records, as far as the source still gives their days. */
    void recallDays(List<LoadedInput> loaded, Interest interest) throws IOException {
        NavigableSet<String> dates = datesOf(loaded);
        Set<String> wanted = namesOf(loaded);
        origins.forEach(origin -> wanted.remove(origin.name()));
        if (followsDate && !dates.isEmpty() && !wanted.isEmpty()) {
            addEarlier(dates.first() + ".." + dates.last(), wanted::contains, interest);
        }
    }

    /** Adds the files of some records that the run does not name. */
    void recallFiles(List<LoadedInput> loaded) throws IOException {
        Set<String> listed = origins.stream().map(Origin::name).collect(toCollection(HashSet::new));
        for (LoadedInput input : loaded) {
            String name = input.place().input();
            if (listed.add(name) && fileOf(name).isFile()) {
                Origins one = Origins.ofFile(name, input.values(), fileOf(name).toPath(), scratch);
                opened.add(one);
                add(one.list(), Interest.LOADED_CONTENT);
            }
        }
    }

    /** Lets a rebuild do with the kept copies of loaded downloads, where their servers fail or have them no more. */
    void fallBackOnKept(List<LoadedInput> loaded) {
        Set<String> names = namesOf(loaded);
        opened.forEach(some -> some.fallBackOnKept(names));
    }

    /** Adds the kept copies of downloads that the source no longer gives. */
    void recallKept(List<LoadedInput> lost, Interest interest) throws IOException {
        Map<String, Map<String, String>> wanted = new LinkedHashMap<>();
        lost.forEach(input -> wanted.put(input.place().input(), input.values()));
        for (Origin origin : origins) {
            if (origin.fetch().isPresent()) {
                wanted.remove(origin.name());
            }
        }
        Origins kept = Origins.ofKept(wanted, context.project(), scratch);
        opened.add(kept);
        Set<String> found = kept.list().stream().map(Origin::name).collect(toSet());
        origins.removeIf(origin -> found.contains(origin.name()));
        add(kept.list(), interest);
    }

    /**
     * Notes the days that still lack an input, for later runs to go back to: the first under {@code missing: trailing},
     * and the recent ones under {@code skip}. The origins have been fetched by now.
     */
    Settings notingAbsences(Settings settings, Settings earlier) throws IOException {
        if (followsDate && job.options().source.missing == SourceOptions.Missing.TRAILING) {
            NavigableSet<String> days = incompleteDays(List.of(earlier.awaitedDay()));
            return settings.awaiting(days.isEmpty() ? "" : days.first());
        }
        if (!asksAgain()) {
            return settings;
        }
        NavigableSet<String> days = incompleteDays(earlier.skippedDays());
        LocalDate oldest = LocalDate.parse(dateOf(job.variables().values())).minusDays(DAYS_ASKED_AGAIN);
        return settings.skipping(String.join(",", days.tailSet(oldest.toString())));
    }

    private boolean asksAgain() {
        return followsDate
                && job.options().source.missing == SourceOptions.Missing.SKIP
                && !job.rules().reloads();
    }

    private NavigableSet<String> incompleteDays(List<String> before) throws IOException {
        NavigableSet<String> days = new TreeSet<>(before);
        expected.forEach(origin -> days.remove(dateOf(origin.values())));
        for (Origin origin : expected) {
            if (origin.fetch().isEmpty()) {
                days.add(dateOf(origin.values()));
            }
        }
        days.removeIf(day -> !isDay(day));
        return days;
    }

    /** Whether there is a file by the name of an origin. */
    boolean exists(String origin) {
        return fileOf(origin).exists();
    }

    @Override
    public void close() throws IOException {
        for (Origins some : opened) {
            some.close();
        }
    }

    private File fileOf(String origin) {
        return origin.startsWith("/")
                ? new File(origin)
                : new File(context.project().toFile(), origin);
    }

    private void add(List<Origin> earlier, Interest interest) {
        origins.addAll(0, earlier);
        earlier.forEach(origin -> interests.put(origin, interest));
    }

    private List<Origin> resolveUnlessIdle(Variables days) throws IOException {
        SourceOptions source = job.options().source;
        try {
            return resolve(source, days, context.reporter());
        } catch (DecantException absence) {
            isIdle = job.options().trigger.watch
                    && !job.rebuild()
                    && Absence.isEmptyFolder(absence)
                    && resolve(source.skippingMissing(), days, Reporter.SILENT).stream()
                            .allMatch(origin -> origin.listing().isEmpty());
            if (!isIdle) {
                throw absence;
            }
            return List.of();
        }
    }

    private List<Origin> resolve(SourceOptions source, Variables variables, Reporter reporter) throws IOException {
        Origins resolved = Sources.resolve(
                source.from,
                source,
                new SourceContext(
                        SourceContext.Use.LOAD,
                        context.base(),
                        context.project(),
                        scratch,
                        variables,
                        context.environment(),
                        context.stdin(),
                        reporter,
                        job.options().decode.encoding,
                        context.web()),
                extraction);
        opened.add(resolved);
        // A folder or a glob that takes in the warehouse would feed tables their own rows.
        boolean meansWarehouse = source.from.stream().anyMatch(from -> from.contains("warehouse"));
        return resolved.list().stream()
                .filter(origin ->
                        meansWarehouse || !PUBLISHED.matcher(origin.name()).matches())
                .toList();
    }

    /** Returns all the origins of those days. */
    private List<Origin> addEarlier(String days, Predicate<String> isWanted, Interest interest) throws IOException {
        Set<String> listed = origins.stream().map(Origin::name).collect(toSet());
        List<Origin> earlier =
                resolve(job.options().source.skippingMissing(), job.variables().on(days), Reporter.SILENT);
        add(
                earlier.stream()
                        .filter(origin -> origin.kind() != Origin.Kind.STREAM)
                        .filter(origin -> isWanted.test(origin.name()) && !listed.contains(origin.name()))
                        .toList(),
                interest);
        return earlier;
    }

    private static LocalDate resumeAfter(String last, Ledger ledger) {
        String awaited = new Settings(ledger.settings()).awaitedDay();
        return awaited.isEmpty() || awaited.compareTo(last) > 0
                ? LocalDate.parse(last)
                : LocalDate.parse(awaited).minusDays(1);
    }

    private static Set<String> namesOf(List<LoadedInput> loaded) {
        return loaded.stream().map(input -> input.place().input()).collect(Collectors.toCollection(HashSet::new));
    }

    private static NavigableSet<String> datesOf(List<LoadedInput> loaded) {
        return loaded.stream()
                .map(input -> dateOf(input.values()))
                .filter(InputListing::isDay)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String dateOf(Map<String, String> values) {
        return values.getOrDefault(Variables.DATE, "");
    }

    /** {@code each} may give the name {@code date} to anything. */
    private static boolean isDay(String text) {
        return DAY.matcher(text).matches();
    }
}
