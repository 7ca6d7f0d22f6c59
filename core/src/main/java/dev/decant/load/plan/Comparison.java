package dev.decant.load.plan;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.LoadedInput.Detail;
import dev.decant.template.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Holds the inputs of a run against the table's record, and says what each one is. */
public final class Comparison {
    /** Which recorded contents leave the table in this run, and so can have no duplicates. */
    public enum Leaving {
        NONE,
        /** See {@link #isReplaced}. */
        REPLACED,
        /** The table starts anew. */
        ALL
    }

    /** When another {@code date} makes the same content another input. */
    public enum Dates {
        /** The date is only that of the run. */
        NEVER,
        /** It is chosen or stored, so it does, unless the file is provably the one that was loaded. */
        UNLESS_SAME_FILE,
        /** It is part of the source. */
        ALWAYS
    }

    /**
     * What the options say about telling inputs apart.
     *
     * @param takesSnapshots whether an input that has grown is wanted whole on each new date
     */
    public record Terms(Dates dates, boolean takesSnapshots, Leaving leaving) {}

    private final List<LoadedInput> ledger;
    private final List<FoundInput> inputs;
    private final Set<String> stillThere;
    private final Terms terms;
    private final Map<String, LoadedInput> currentByName = new HashMap<>();
    private final Map<Fingerprint, List<LoadedInput>> byContent = new HashMap<>();
    private final Map<String, FoundInput> foundByName = new HashMap<>();
    private final Set<LoadedInput> continued = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<LoadedInput> overwritten = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<LoadedInput> replaced = Collections.newSetFromMap(new IdentityHashMap<>());
    private final @Nullable Match[] matches;

    private Comparison(List<LoadedInput> ledger, Inventory found, Terms terms) {
        this.ledger = ledger;
        this.inputs = found.inputs();
        this.stillThere = found.stillThere();
        this.terms = terms;
        this.matches = new Match[inputs.size()];
    }

    public static Comparison of(List<LoadedInput> ledger, Inventory found, Terms terms) {
        Comparison comparison = new Comparison(ledger, found, terms);
        comparison.compare();
        return comparison;
    }

    /** One for each input, in their order. */
    public List<Match> matches() {
        List<Match> all = new ArrayList<>(matches.length);
        for (Match match : matches) {
            all.add(requireNonNull(match));
        }
        return all;
    }

    boolean hasOneInput() {
        return inputs.size() == 1;
    }

    /** Whether some input holds all that a record stands for. */
    public boolean isContinued(LoadedInput record) {
        return continued.contains(record);
    }

    /** Whether a record is the last of a name that now holds something else. */
    public boolean isOverwritten(LoadedInput record) {
        return overwritten.contains(record);
    }

    /** Whether a mode that mirrors its inputs drops a record's rows, since what it stood for holds something else now. */
    public boolean isReplaced(LoadedInput record) {
        return replaced.contains(record);
    }

    /** Whether the template values allow an input to be a recorded one. */
    boolean mayBe(FoundInput input, LoadedInput record) {
        boolean dateCounts =
                terms.dates() == Dates.ALWAYS || (terms.dates() == Dates.UNLESS_SAME_FILE && !input.hasTimeOf(record));
        return agree(input.values(), record.values(), dateCounts);
    }

    /** Whether two sets of template values could be those of one input. Every run has a date, used or not. */
    public static boolean agree(Map<String, String> one, Map<String, String> other, boolean dateCounts) {
        for (Map.Entry<String, String> entry : one.entrySet()) {
            String value = other.getOrDefault(entry.getKey(), entry.getValue());
            if (!value.equals(entry.getValue())
                    && (dateCounts || !entry.getKey().equals(Variables.DATE))) {
                return false;
            }
        }
        return true;
    }

    /** The surer readings go first, and each record is continued by one input at most. */
    private void compare() {
        for (LoadedInput record : ledger) {
            if (record.current()) {
                currentByName.put(record.name(), record);
            }
        }
        if (!ledger.isEmpty() && !matchAll(InputState.SAME, this::sameAs)) {
            inputs.forEach(input -> foundByName.put(input.name(), input));
            for (LoadedInput record : ledger) {
                if (!isPlaceholder(record)) {
                    record.contents()
                            .forEach(content -> byContent
                                    .computeIfAbsent(content, none -> new ArrayList<>())
                                    .add(record));
                }
            }
            // A name that still begins with its content has not lost it, unless that turns out to have moved in.
            matchAll(InputState.MOVED, input -> movedFrom(input, record -> !isAtStartOfName(record)));
            matchAll(InputState.GROWN, this::grownInPlace);
            matchAll(InputState.MOVED, input -> movedFrom(input, record -> true));
            matchAll(InputState.GROWN, this::grownAndRotated);
        }
        Set<String> rotating = rotatingLogs();
        for (int index = 0; index < matches.length; index++) {
            FoundInput input = inputs.get(index);
            LoadedInput before = input.isStream() ? null : currentByName.get(input.name());
            if (before != null && continued.contains(before)) {
                before = null;
            } else if (before != null) {
                overwritten.add(before);
                if (isPlaceholder(before) || !rotating.contains(Rotation.baseOf(before.name()))) {
                    replace(before);
                }
            }
            if (matches[index] == null) {
                boolean isNew = before == null || isPlaceholder(before) || !replaced.contains(before);
                matches[index] = new Match(input, isNew ? InputState.NEW : InputState.CHANGED, before, null);
            }
        }
        releaseCopies();
        new DuplicateSearch(this, ledger, terms.leaving() == Leaving.ALL).mark(matches);
    }

    /** The live logs that have begun anew while a rotated one got other content. What left those names has not changed, but gone. */
    private Set<String> rotatingLogs() {
        Set<String> logs = new HashSet<>();
        for (int index = 0; index < matches.length && !foundByName.isEmpty(); index++) {
            Match match = matches[index];
            String name = inputs.get(index).name();
            String base = match != null && match.ownState() == InputState.SAME ? name : Rotation.baseOf(name);
            LoadedInput live = base.equals(name) ? null : currentByName.get(base);
            if (live != null && foundByName.containsKey(base) && !isAtStartOfName(live)) {
                logs.add(base);
            }
        }
        return logs;
    }

    /** A copy that has outlived its original stands for that too. */
    private void replace(LoadedInput record) {
        replaced.add(record);
        for (LoadedInput original : byContent.getOrDefault(record.skipped(), List.of())) {
            boolean isGone = original.current()
                    && !foundByName.containsKey(original.name())
                    && !stillThere.contains(original.name());
            if (isGone
                    && original.hasRows()
                    && original.content().equals(record.skipped())
                    && !continued.contains(original)
                    && !replaced.contains(original)) {
                replace(original);
                return;
            }
        }
    }

    /** Gives a state to each unmatched input for which there is a record, and says whether none is left. */
    private boolean matchAll(InputState state, Function<FoundInput, @Nullable LoadedInput> finder) {
        boolean all = true;
        for (int index = 0; index < matches.length; index++) {
            FoundInput input = inputs.get(index);
            if (matches[index] == null && !input.isStream() && input.content() != null) {
                LoadedInput record = finder.apply(input);
                if (record != null) {
                    continued.add(record);
                    matches[index] = new Match(input, state, record, null);
                }
            }
            all &= matches[index] != null;
        }
        return all;
    }

    private @Nullable LoadedInput sameAs(FoundInput input) {
        LoadedInput record = currentByName.get(input.name());
        return record != null && input.holds(record.content()) ? record : null;
    }

    private @Nullable LoadedInput movedFrom(FoundInput input, Predicate<LoadedInput> allowed) {
        if (!byContent.containsKey(input.content())) {
            return null;
        }
        // Copies may have one time, so the order goes on until only one record is left.
        Comparator<LoadedInput> surest = Comparator.comparing((LoadedInput record) -> !input.hasTimeOf(record))
                .thenComparing(record -> !isRotated(input, record))
                .thenComparing(record -> record.skipped().bytes())
                .thenComparing(LoadedInput::name);
        return byContent.getOrDefault(input.content(), List.of()).stream()
                .filter(record -> input.holds(record.content()) && hasLeft(record, input) && allowed.test(record))
                .filter(record -> input.hasTimeOf(record) || isRotated(input, record))
                .min(surest)
                .orElse(null);
    }

    private @Nullable LoadedInput grownInPlace(FoundInput input) {
        LoadedInput record = currentByName.get(input.name());
        return record != null && !continued.contains(record) && hasGrown(input, record) ? record : null;
    }

    private @Nullable LoadedInput grownAndRotated(FoundInput input) {
        LoadedInput longest = null;
        for (FoundInput.Start start : input.starts()) {
            for (LoadedInput record : byContent.getOrDefault(start.content(), List.of())) {
                if (hasLeft(record, input)
                        && isRotated(input, record)
                        && hasGrown(input, record)
                        && (longest == null || record.bytes() >= longest.bytes())) {
                    longest = record;
                }
            }
        }
        return longest;
    }

    private boolean hasGrown(FoundInput input, LoadedInput record) {
        return !isPlaceholder(record)
                && input.startWith(record.content()) != null
                && !(terms.takesSnapshots() && !input.date().equals(record.date()));
    }

    /** Whether a content is no longer under its name, and could be this input's. */
    boolean hasLeft(LoadedInput record, FoundInput input) {
        return !continued.contains(record)
                && !record.wasStream()
                && !record.name().equals(input.name())
                && !(record.current() && stillThere.contains(record.name()))
                && (mayBe(input, record)
                        || (isRotated(input, record)
                                && agree(input.values(), record.values(), terms.dates() == Dates.ALWAYS)));
    }

    private boolean isAtStartOfName(LoadedInput record) {
        FoundInput now = foundByName.get(record.name());
        return record.current() && now != null && now.startWith(record.content()) != null;
    }

    private static boolean isRotated(FoundInput input, LoadedInput record) {
        List<String> stems = FoundInput.stemsOf(input.name());
        return stems.contains(record.name()) || stems.contains(record.get(Detail.FIRST_NAME));
    }

    /** A slow export makes its file, and may write the header, long before the rows. */
    static boolean isPlaceholder(LoadedInput record) {
        return !record.hasRows() && record.get(Detail.SKIPPED).isEmpty();
    }

    /** Whether a record's rows are in the table after this run. */
    boolean stays(LoadedInput record) {
        return switch (terms.leaving()) {
            case NONE -> true;
            case REPLACED -> !replaced.contains(record);
            case ALL -> false;
        };
    }

    /** A copy was skipped for the sake of its original. Once the original's rows go, the copy has to give them. */
    private void releaseCopies() {
        for (int index = 0; index < matches.length && terms.leaving() == Leaving.REPLACED; index++) {
            Match match = requireNonNull(matches[index]);
            LoadedInput copy = match.record();
            if (copy != null && match.continuesRecord() && copy.skipped().bytes() > 0 && !hasOriginal(copy)) {
                continued.remove(copy);
                overwritten.add(copy);
                replaced.add(copy);
                matches[index] = new Match(match.input(), InputState.CHANGED, copy, null);
                // It may have been the original of one that was looked at already.
                index = -1;
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two records may be equal in every field.
    private boolean hasOriginal(LoadedInput copy) {
        Fingerprint skipped = copy.skipped();
        return ledger.stream()
                .anyMatch(record -> record != copy
                        && record.hasRows()
                        && stays(record)
                        && record.skipped().bytes() < skipped.bytes()
                        && record.contents().contains(skipped));
    }
}
