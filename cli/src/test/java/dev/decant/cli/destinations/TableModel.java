package dev.decant.cli.destinations;

import dev.decant.cli.destinations.InputFolder.File;
import dev.decant.options.CommitOptions.Mode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The table that the rules of {@code docs/loads.md} give, in plain lists. Unlike Decant it keeps every content and knows
 * the input of every row, so it needs no hashes and never has to read a file again. Each load makes a new model.
 */
final class TableModel {
    private static final long RANKS_A_DAY = 1_000_000;

    enum Verdict {
        LOADS,
        MAY_STOP,
        STOPS
    }

    /**
     * The options of one load.
     *
     * @param duplicates "load", "skip" or empty
     * @param startsAnew whether an option has changed that rebuilds the table
     * @param forced whether --rebuild is given
     */
    record Options(Mode mode, String duplicates, boolean latest, int day, boolean startsAnew, boolean forced) {
        static Options of(Mode mode) {
            return new Options(mode, "", false, 0, false, false);
        }

        List<String> flags() {
            return List.of(
                    ("in --mode " + mode + (mode == Mode.MERGE ? " --key id" : "") + (latest ? " --latest version" : "")
                                    + (duplicates.isEmpty() ? "" : " --duplicates " + duplicates)
                                    + (day > 0 ? " --date 2024-02-0" + day : "")
                                    + (forced ? " --rebuild" : ""))
                            .split(" ", -1));
        }
    }

    /** One content that has been loaded. Its first {@code skipped} rows were another's. */
    private static final class Entry implements Cloneable {
        String name;
        String firstName;
        File file;
        List<List<String>> earlier = List.of();
        int skipped;
        boolean current = true;
        long rank;

        List<String> stored() {
            return file.rows().subList(skipped, file.rows().size());
        }

        boolean hasHeld(List<String> rows) {
            return file.rows().equals(rows) || earlier.contains(rows);
        }

        @Override
        public Entry clone() {
            try {
                return (Entry) super.clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private record Winner(String row, long rank) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Winner> winners = new HashMap<>();
    private Options options = Options.of(Mode.ONCE);
    private Verdict verdict = Verdict.LOADS;
    private int arrivals;
    private boolean needsRebuild;
    private boolean hasRotatedOut;

    private Map<String, File> files = Map.of();

    /** The logs that have begun anew since the last load. */
    private List<String> rotating = List.of();

    /** By the name of a file, the entry that it continues. */
    private final Map<String, Entry> continued = new HashMap<>();

    Verdict verdict() {
        return verdict;
    }

    /** The table, sorted as text. Under {@code sync} each row ends in the name of its input. */
    List<String> rows() {
        Stream<String> rows = entries.stream()
                .flatMap(entry -> entry.stored().stream().map(row -> namesInputs() ? row + "," + entry.name : row));
        return (options.mode() == Mode.MERGE ? winners.values().stream().map(Winner::row) : rows)
                .sorted()
                .toList();
    }

    /** Rows cannot follow a move, nor be replaced, once they share their name with those of a log that has rotated out. */
    boolean namesInputs() {
        return options.mode() == Mode.SYNC && !hasRotatedOut;
    }

    /** The columns of {@link #rows}. */
    static String[] columns(Mode mode) {
        return ("id version \"at\"" + (mode == Mode.SYNC ? " input" : "")).split(" ", -1);
    }

    /** The table after a load, if that goes through. */
    TableModel load(Map<String, File> folder, Options given) {
        TableModel next = load(folder, given, given.mode() == Mode.REPLACE || given.startsAnew() || given.forced());
        return next.needsRebuild && next.verdict != Verdict.STOPS ? load(folder, given, true) : next;
    }

    private TableModel load(Map<String, File> folder, Options given, boolean anew) {
        TableModel next = new TableModel();
        entries.forEach(entry -> next.entries.add(entry.clone()));
        next.winners.putAll(winners);
        next.arrivals = arrivals;
        next.options = given;
        next.files = folder;
        next.apply(anew);
        next.hasRotatedOut = !anew && (hasRotatedOut || next.entries.stream().anyMatch(entry -> !entry.current));
        if (given.mode() == Mode.SYNC && next.hasRotatedOut && next.verdict == Verdict.LOADS) {
            next.verdict = Verdict.MAY_STOP;
        }
        if (next.rows().isEmpty() && !rows().isEmpty() && next.verdict == Verdict.LOADS) {
            next.verdict = Verdict.MAY_STOP;
        }
        return next;
    }

    private void apply(boolean anew) {
        rotating = entries.stream()
                .filter(entry ->
                        entry.current && files.containsKey(entry.name) && !beginsWith(entry.name, entry.file.rows()))
                .filter(live -> files.keySet().stream()
                        .anyMatch(name -> name.startsWith(live.name + ".1")
                                && entries.stream()
                                        .noneMatch(entry ->
                                                entry.current && entry.name.equals(name) && holds(name, entry))))
                .map(entry -> entry.name)
                .toList();
        match((name, entry) -> entry.current && entry.name.equals(name) && holds(name, entry));
        for (boolean sure : List.of(true, false)) {
            for (boolean byTime : List.of(true, false)) {
                match((name, entry) -> holds(name, entry)
                        && !entry.name.equals(name)
                        && !isBlank(entry)
                        && (byTime ? entry.file.time() == files.get(name).time() : isRotated(name, entry))
                        && !(sure && entry.current && beginsWith(entry.name, entry.file.rows())));
            }
            match((name, entry) -> (sure
                            ? entry.current && entry.name.equals(name)
                            : isRotated(name, entry) && !entry.name.equals(name))
                    && !isBlank(entry)
                    && beginsWith(name, entry.file.rows()));
        }
        List<Entry> overwritten = entries.stream()
                .filter(entry -> entry.current && files.containsKey(entry.name) && !continued.containsValue(entry))
                .toList();
        if (options.mode() == Mode.MERGE) {
            merge(overwritten);
        } else {
            add(overwritten, anew);
        }
    }

    /** Of several entries that fit a file, the one with the most rows is taken; then the log that it is named after, and then an original. */
    private void match(BiPredicate<String, Entry> fits) {
        for (String name : files.keySet()) {
            entries.stream()
                    .filter(entry ->
                            !continued.containsKey(name) && !continued.containsValue(entry) && fits.test(name, entry))
                    .min(Comparator.comparingInt(
                                    (Entry entry) -> -entry.file.rows().size())
                            .thenComparing(entry -> !isRotated(name, entry))
                            .thenComparing(entry -> entry.skipped)
                            .thenComparing(entry -> entry.name))
                    .ifPresent(entry -> continued.put(name, entry));
        }
    }

    private void add(List<Entry> overwritten, boolean anew) {
        Mode mode = options.mode();
        List<Entry> outlived = new ArrayList<>();
        overwritten.stream().filter(entry -> !isRotatedOut(entry)).forEach(copy -> addOutlived(copy, outlived));
        Predicate<Entry> isOverwritten =
                entry -> overwritten.contains(entry) && ((mode == Mode.SYNC && !isRotatedOut(entry)) || isBlank(entry));
        Predicate<Entry> isReplaced = isOverwritten.or(original -> mode == Mode.SYNC && outlived.contains(original));
        List<String> before = entries.stream()
                .filter(isReplaced.negate())
                .flatMap(entry -> entry.stored().stream())
                .toList();
        boolean lacksSome =
                entries.stream().anyMatch(isReplaced.negate().and(entry -> !continued.containsValue(entry)));
        Set<String> changed = new HashSet<>();
        overwritten.stream()
                .filter(entry -> !isBlank(entry) && !continued.containsKey(entry.name) && !isRotatedOut(entry))
                .forEach(entry -> changed.add(entry.name));
        if (mode == Mode.ONCE && !anew && !changed.isEmpty()) {
            verdict = Verdict.STOPS;
        }
        overwritten.forEach(entry -> entry.current = false);
        entries.removeIf(entry -> anew || isReplaced.test(entry));
        for (Entry copy = orphanedCopy(); copy != null; copy = orphanedCopy()) {
            entries.remove(copy);
        }

        Comparator<String> seniority = Comparator.comparingInt(
                name -> !continued.containsKey(name) ? Integer.MAX_VALUE : continued.get(name).skipped);
        List<Entry> stored = new ArrayList<>(entries);
        List<Entry> added = new ArrayList<>();
        for (String name : files.keySet().stream()
                .sorted(seniority.thenComparing(
                        name -> String.join("\n", files.get(name).rows()).length()))
                .toList()) {
            Entry own = continued.get(name);
            Entry entry = own == null ? arrival(name) : grown(own, name);
            boolean wasSkipped = own != null && own.skipped > 0;
            int known = own == null || (wasSkipped && !stored.contains(own))
                    ? 0
                    : own.file.rows().size();
            entry.skipped = stored.contains(own) ? entry.skipped : 0;
            for (int length = entry.file.rows().size();
                    length > known && !options.duplicates().equals("load");
                    length--) {
                List<String> start = entry.file.rows().subList(0, length);
                if (added.stream().anyMatch(other -> other.hasHeld(start))
                        || stored.stream()
                                .anyMatch(other -> !other.stored().isEmpty()
                                        && other.hasHeld(start)
                                        && !(other.name.equals(name)
                                                && !other.current
                                                && (changed.contains(name) || own != null)))) {
                    verdict = options.duplicates().isEmpty() ? Verdict.STOPS : verdict;
                    needsRebuild |= stored.contains(own) && !own.stored().isEmpty();
                    entry.skipped = length;
                    // To skip what a file has brought that is gone is to say that this is that file.
                    Entry gone = stored.stream()
                            .filter(other -> own == null
                                    && entries.contains(other)
                                    && other.current
                                    && !files.containsKey(other.name)
                                    && !continued.containsValue(other)
                                    && !other.stored().isEmpty()
                                    && other.file.rows().equals(start))
                            .findFirst()
                            .orElse(null);
                    if (gone != null) {
                        entries.remove(gone);
                        entry = grown(gone, name);
                    }
                    break;
                }
            }
            if (!stored.contains(own) || !holds(name, own)) {
                added.add(entry);
            }
            entries.remove(own);
            entries.add(entry);
        }
        if (anew && mode != Mode.REPLACE && !options.forced() && lacksSome && verdict == Verdict.LOADS) {
            List<String> left = new ArrayList<>(
                    entries.stream().flatMap(entry -> entry.stored().stream()).toList());
            verdict = before.stream().allMatch(options.duplicates().equals("skip") ? left::contains : left::remove)
                    ? Verdict.MAY_STOP
                    : Verdict.STOPS;
        }
    }

    /** The vanished originals that a copy has stood for. */
    private void addOutlived(Entry copy, List<Entry> outlived) {
        entries.stream()
                .filter(entry -> entry.current
                        && !files.containsKey(entry.name)
                        && !continued.containsValue(entry)
                        && !outlived.contains(entry)
                        && !entry.stored().isEmpty()
                        && entry.file.rows().equals(copy.file.rows().subList(0, copy.skipped)))
                .findFirst()
                .ifPresent(original -> {
                    outlived.add(original);
                    addOutlived(original, outlived);
                });
    }

    private String logOf(String name) {
        return name.replaceFirst("\\.1.*", "").replace("p9", "p09");
    }

    private boolean isLog(String name) {
        return files.keySet().stream()
                .anyMatch(other -> other.contains(".1") && logOf(other).equals(logOf(name)));
    }

    private boolean isRotatedOut(Entry entry) {
        return rotating.stream().anyMatch(live -> entry.name.equals(live) || entry.name.startsWith(live + ".1"));
    }

    private Entry orphanedCopy() {
        return continued.values().stream()
                .filter(copy -> copy.skipped > 0
                        && entries.contains(copy)
                        && entries.stream()
                                .noneMatch(original -> original != copy
                                        && original.skipped < copy.skipped
                                        && original.hasHeld(copy.file.rows().subList(0, copy.skipped))))
                .findFirst()
                .orElse(null);
    }

    private void merge(List<Entry> overwritten) {
        boolean hasAll = entries.stream().allMatch(entry -> entry.stored().isEmpty() || continued.containsValue(entry));
        Map<Long, List<String>> had = new HashMap<>();
        entries.stream().filter(entry -> entry.current).forEach(entry -> had.put(entry.rank, entry.stored()));
        long highest = entries.stream().mapToLong(entry -> entry.rank).max().orElse(0);
        Map<Entry, List<String>> news = new TreeMap<>(
                Comparator.comparingLong((Entry entry) -> entry.rank).thenComparing(entry -> entry.name));
        List<Entry> after = new ArrayList<>();
        for (String name : files.keySet().stream()
                .sorted(Comparator.comparing(this::logOf)
                        .thenComparing(name -> isLog(name) ? files.get(name).time() : 0)
                        .thenComparing(name -> name))
                .toList()) {
            Entry own = continued.get(name);
            Entry entry = own == null ? arrival(name) : grown(own, name);
            Entry changed = overwritten.stream()
                    .filter(old -> own == null && old.name.equals(name) && !isBlank(old) && !isRotatedOut(old))
                    .findFirst()
                    .orElse(null);
            entry.rank = changed == null ? entry.rank : changed.rank;
            if (own == null
                    && changed == null
                    && options.duplicates().isEmpty()
                    && entries.stream().anyMatch(old -> !old.stored().isEmpty() && old.file.equals(entry.file))) {
                entry.skipped = entry.file.rows().size();
            }
            if (own == null && changed == null && options.duplicates().isEmpty() && !isBlank(entry)) {
                askIfCopy(entry);
            }
            int known =
                    Math.max(entry.skipped, own == null ? 0 : own.file.rows().size());
            news.put(entry, entry.file.rows().subList(known, entry.file.rows().size()));
            after.add(entry);
        }
        overwritten.forEach(entry -> entry.current = false);
        entries.removeIf(entry -> continued.containsValue(entry) || (overwritten.contains(entry) && isBlank(entry)));
        entries.addAll(after);
        boolean comesLow = news.entrySet().stream()
                .anyMatch(input ->
                        (!input.getValue().isEmpty() || isBlank(input.getKey())) && input.getKey().rank <= highest);
        boolean mayBeRenamed = news.keySet().stream()
                .anyMatch(entry -> entries.stream()
                        .anyMatch(old -> !files.containsKey(old.name)
                                && !isBlank(old)
                                && beginsWith(entry.name, old.file.rows())));
        if (verdict == Verdict.LOADS
                && !hasAll
                && (options.startsAnew() || mayBeRenamed || (comesLow && !options.latest()))) {
            verdict = Verdict.MAY_STOP;
        }
        news.forEach((entry, rows) ->
                rows.forEach(row -> upsert(row, entry.rank, had.getOrDefault(entry.rank, List.of()))));
    }

    /** A copy stops a merge, unless it has the time of a loaded file or another date, or is alone in the folder. */
    private void askIfCopy(Entry copy) {
        List<String> rows = copy.file.rows();
        if (files.size() == 1) {
            return;
        }
        if (copy.skipped == 0
                && entries.stream()
                        .anyMatch(old -> old.current
                                && old.skipped == 0
                                && old.rank / RANKS_A_DAY == options.day()
                                && old.file.rows().equals(rows))) {
            verdict = Verdict.STOPS;
        } else if (verdict == Verdict.LOADS
                && (entries.stream().anyMatch(old -> old.hasHeld(rows))
                        || files.values().stream()
                                        .filter(file -> file.rows().equals(rows))
                                        .count()
                                > 1)) {
            verdict = Verdict.MAY_STOP;
        }
    }

    private void upsert(String row, long rank, List<String> hadBefore) {
        String key = row.substring(0, row.indexOf(',') + 1);
        Winner old = winners.get(key);
        // A row that has left its input does not hold its key against an input that has only now got it.
        boolean hasLeft = old != null
                && hadBefore.stream().noneMatch(other -> other.startsWith(key))
                && continuesWithout(old.rank(), key);
        if (old == null || (options.latest() ? version(row) >= version(old.row()) : rank >= old.rank() || hasLeft)) {
            winners.put(key, new Winner(row, rank));
        }
    }

    private boolean continuesWithout(long rank, String key) {
        return entries.stream()
                .noneMatch(entry -> entry.current
                        && entry.rank == rank
                        && entry.stored().stream().anyMatch(row -> row.startsWith(key)));
    }

    private Entry arrival(String name) {
        Entry entry = new Entry();
        entry.name = name;
        entry.firstName = name;
        entry.file = files.get(name);
        entry.rank = options.day() * RANKS_A_DAY + ++arrivals;
        return entry;
    }

    private Entry grown(Entry before, String name) {
        Entry entry = before.clone();
        entry.earlier = Stream.concat(before.earlier.stream(), Stream.of(before.file.rows()))
                .toList();
        entry.name = name;
        entry.file = files.get(name);
        entry.current = true;
        return entry;
    }

    private boolean holds(String name, Entry entry) {
        return files.get(name).rows().equals(entry.file.rows());
    }

    private boolean beginsWith(String name, List<String> rows) {
        List<String> now = files.containsKey(name) ? files.get(name).rows() : List.of();
        return now.size() >= rows.size() && now.subList(0, rows.size()).equals(rows);
    }

    private static boolean isRotated(String name, Entry entry) {
        return name.startsWith(entry.name + ".") || name.startsWith(entry.firstName + ".");
    }

    private static boolean isBlank(Entry entry) {
        return entry.file.rows().isEmpty();
    }

    private static long version(String row) {
        return Long.parseLong(row.split(",", -1)[1]);
    }
}
