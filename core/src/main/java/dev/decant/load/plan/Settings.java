package dev.decant.load.plan;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.flow.digest.ContentHash;
import dev.decant.schema.Part;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a table remembers of its options, to tell what has changed. Each is kept as a hash, so that it holds no secret,
 * and only if it is given, so that an option added by a later Decant changes nothing.
 */
public record Settings(Map<String, String> hashes) {
    public static final String MODEL = "model";
    public static final String READING = "reading";
    public static final String FROM = "from";
    public static final String MEMBERS = "members";
    public static final String KEY = "key";
    public static final String LAYOUT = "layout";
    public static final String CHECKS = "checks";
    public static final String TAGGED = "tagged";
    public static final String TAG_BY_SYNC = "sync";
    public static final String LATEST = "latest";
    public static final String RENAMES = "renames";
    public static final String DECLARED = "declared";

    private static final String HEADERS = "headers";
    private static final String AWAITED = "awaited";
    private static final String SKIPPED = "skipped";
    private static final String DAY = "the day";
    private static final String TABLE = "table ";
    private static final String PARTS = "parts of ";

    /** The same for a job that adds to a table, whose key and whose tags from {@code sync} outlast a change of mode. */
    public Settings following(Settings earlier) {
        Map<String, String> all = new TreeMap<>(hashes);
        if (earlier.hasKey()) {
            all.putIfAbsent(KEY, earlier.get(KEY));
        }
        if (!hasKey() && earlier.hashes.containsKey(LATEST)) {
            all.put(LATEST, earlier.get(LATEST));
        }
        if (earlier.get(TAGGED).equals(TAG_BY_SYNC)) {
            all.putIfAbsent(TAGGED, TAG_BY_SYNC);
        }
        return new Settings(all);
    }

    /** The same with the versions of the tables that a model reads. */
    public Settings over(List<StoredTable> tables) {
        Map<String, String> all = new TreeMap<>(hashes);
        tables.forEach(table -> all.put(TABLE + table.name(), Long.toString(table.version())));
        return new Settings(all);
    }

    /** The version that a table had when the SQL read it; 0 if it read no such table. */
    public long versionOf(TableName table) {
        return Long.parseLong(hashes.getOrDefault(TABLE + table, "0"));
    }

    /** The same with enough about these tables' parts for {@link #startOf}. */
    public Settings withPartsOf(List<StoredTable> tables) {
        Map<String, String> all = new TreeMap<>(hashes);
        tables.forEach(table -> all.put(PARTS + table.name(), table.parts().size() + " " + table.identity()));
        return new Settings(all);
    }

    /** A table as it was then, if it has only gained parts since. That needs no kept version. */
    public Optional<StoredTable> startOf(StoredTable table) {
        List<String> then = listOf(PARTS + table.name(), " ");
        if (then.isEmpty() || Integer.parseInt(then.get(0)) > table.parts().size()) {
            return Optional.empty();
        }
        List<Part> parts = table.parts().subList(0, Integer.parseInt(then.get(0)));
        return Optional.of(new StoredTable(table.name(), versionOf(table.name()), table.schema(), parts))
                .filter(start -> start.identity().equals(then.get(1)));
    }

    /** The same with the first day whose inputs have not all come; empty for none. */
    public Settings awaiting(String day) {
        return with(AWAITED, day);
    }

    public String awaitedDay() {
        return get(AWAITED);
    }

    /** The same with the days that {@code missing: skip} has passed over, between commas. */
    public Settings skipping(String days) {
        return with(SKIPPED, days);
    }

    public List<String> skippedDays() {
        return listOf(SKIPPED, ",");
    }

    /** The same with the day on which a model that reads the date runs. */
    public Settings on(LocalDate day) {
        return with(DAY, day.toString());
    }

    /** The same with the state of the tables that a model reads on another engine, if there are any. */
    public Settings overRemote(String stamp) {
        return with(TABLE + "data on the engine", stamp.isEmpty() ? "" : ContentHash.of(stamp));
    }

    /** The same with the names in the headers that a merge's jq program has been given. */
    public Settings withHeaders(Set<String> names) {
        return with(HEADERS, String.join(",", names));
    }

    public List<String> headers() {
        return listOf(HEADERS, ",");
    }

    /** Which of the options that shape all of a table's rows have changed. */
    public Set<String> changesSince(Settings earlier) {
        Set<String> changes = differences(earlier, name -> name.startsWith("--"));
        if (isTagged() != earlier.isTagged()) {
            changes.add(get(TAGGED).equals(TAG_BY_SYNC) ? "--mode" : "--tag");
        }
        if (earlier.hasKey() && !same(KEY, earlier)) {
            changes.add("--key");
        }
        if (earlier.hashes.containsKey(LATEST) && !same(LATEST, earlier)) {
            changes.add("--latest");
        }
        if (hasSourceOf(earlier) && !listOf(RENAMES, " ").containsAll(earlier.listOf(RENAMES, " "))) {
            changes.add("--rename");
        }
        return changes;
    }

    /** The entries of which a table's rows follow, beside its inputs. */
    public Map<String, String> ofRows() {
        Map<String, String> shaping = new TreeMap<>(hashes);
        shaping.keySet().removeIf(name -> !name.startsWith("--") && !name.startsWith(TABLE));
        return shaping;
    }

    /** Which of the tables that the SQL reads have changed, and whether the day has. */
    public Set<String> dataChangesSince(Settings earlier) {
        return differences(earlier, name -> name.startsWith(TABLE) || name.equals(DAY));
    }

    public boolean hasNewLatestSince(Settings earlier) {
        return hashes.containsKey(LATEST) && !earlier.hashes.containsKey(LATEST);
    }

    /** Whether it was a project file that asked for the last load. */
    public boolean isDeclared() {
        return hashes.containsKey(DECLARED);
    }

    /** The options that say how an input is written. The inputs of one table may differ in them. */
    public String reading() {
        return get(READING);
    }

    /** The names of the options in which another {@link #reading()} differs. */
    public Set<String> readingChangesSince(String earlier) {
        List<String> before = List.of(earlier.split(" ", -1));
        List<String> now = List.of(reading().split(" ", -1));
        Set<String> changes = new TreeSet<>();
        Stream.concat(before.stream(), now.stream())
                .filter(option -> !option.isEmpty() && before.contains(option) != now.contains(option))
                .forEach(option -> changes.add(option.substring(0, option.indexOf('='))));
        return changes;
    }

    public boolean isModel() {
        return hashes.containsKey(MODEL);
    }

    public boolean hasKey() {
        return hashes.containsKey(KEY);
    }

    /** Whether the rows name their inputs. */
    public boolean isTagged() {
        return hashes.containsKey(TAGGED);
    }

    public String members() {
        return get(MEMBERS);
    }

    public boolean hasSourceOf(Settings other) {
        return same(FROM, other);
    }

    public boolean hasLayoutOf(Settings other) {
        return same(LAYOUT, other);
    }

    public boolean hasNewChecksSince(Settings other) {
        return hashes.containsKey(CHECKS) && !same(CHECKS, other);
    }

    /** The same with one more entry, unless its value is empty. */
    private Settings with(String name, String value) {
        Map<String, String> all = new TreeMap<>(hashes);
        if (!value.isEmpty()) {
            all.put(name, value);
        }
        return new Settings(all);
    }

    private boolean same(String name, Settings other) {
        return get(name).equals(other.get(name));
    }

    private String get(String name) {
        return hashes.getOrDefault(name, "");
    }

    private List<String> listOf(String name, String separator) {
        return hashes.containsKey(name) ? List.of(get(name).split(separator, -1)) : List.of();
    }

    private Set<String> differences(Settings earlier, Predicate<String> counts) {
        Set<String> names = new TreeSet<>(hashes.keySet());
        names.addAll(earlier.hashes.keySet());
        names.removeIf(name -> !counts.test(name) || same(name, earlier));
        return names;
    }
}
