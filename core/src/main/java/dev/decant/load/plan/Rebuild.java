package dev.decant.load.plan;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.LoadedInput;
import dev.decant.load.plan.LoadPlan.Purpose;
import dev.decant.load.plan.LoadPlan.Read;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans a table that is made anew from the inputs at hand, and finds the recorded rows that it would lack. */
final class Rebuild {
    private final PlanOptions options;
    private final ModeRules rules;
    private final Comparison comparison;

    /** The records with rows that no input continues, by their contents. */
    private final Map<Fingerprint, List<LoadedInput>> unmatched = new LinkedHashMap<>();

    Rebuild(PlanOptions options, List<LoadedInput> ledger, Comparison comparison) {
        this.options = options;
        this.rules = options.rules();
        this.comparison = comparison;
        for (LoadedInput record : ledger) {
            if (record.hasRows() && !comparison.isContinued(record)) {
                unmatched
                        .computeIfAbsent(record.content(), none -> new ArrayList<>())
                        .add(record);
            }
        }
    }

    LoadPlan plan(LoadPlan.Kind kind, String reason) {
        List<Match> matches = comparison.matches();
        DuplicateRule duplicates = new DuplicateRule(options, comparison);
        List<Read> reads = new ArrayList<>();
        for (Match match : matches) {
            reads.add(read(match, duplicates));
        }
        List<LoadedInput> lost = unmatched.values().stream()
                .flatMap(List::stream)
                .filter(record -> !rules.reloads() && !(rules.replacesOwnRows() && comparison.isReplaced(record)))
                .toList();
        return new LoadPlan(kind, reason, reads, List.of(), List.of(), List.of(), lost, List.of());
    }

    private Read read(Match match, DuplicateRule duplicates) {
        FoundInput input = match.input();
        LoadedInput record = match.record();
        Fingerprint skipped = duplicates.skipped(match);
        if (record != null && match.continuesRecord()) {
            if (rules.upserts() && match.wasSkipped() && skipped.bytes() == 0) {
                return readCopyInMerge(match, record);
            }
            if (skipped.bytes() < record.skipped().bytes()) {
                claim(record.skipped(), input);
            }
            return new Read(input, rules.reloads() ? Purpose.REVISE : Purpose.RELOAD, record, skipped, skipped);
        }
        LoadedInput covered = rules.reloads() ? null : claimCovered(input);
        if (rules.upserts() && match.isRevision()) {
            return new Read(input, Purpose.REVISE, record, skipped, skipped);
        }
        return covered == null || (rules.upserts() && !duplicates.standsFor(match, covered))
                ? new Read(input, Purpose.LOAD, null, skipped, skipped)
                : new Read(input, Purpose.RELOAD, covered, skipped, skipped);
    }

    /** At its own rank a skipped copy would undo later inputs. It stays skipped, unless its original has vanished. */
    private Read readCopyInMerge(Match match, LoadedInput copy) {
        FoundInput input = match.input();
        boolean isOriginalGone = input.holds(copy.skipped())
                && match.original() == null
                && unmatched.getOrDefault(copy.skipped(), List.of()).stream()
                        .allMatch(record -> record.current() && !comparison.isOverwritten(record));
        LoadedInput original = isOriginalGone ? claim(copy.skipped(), input) : null;
        return original == null
                ? new Read(input, Purpose.RELOAD, copy, copy.skipped(), copy.skipped())
                : new Read(input, Purpose.RELOAD, original, Fingerprint.NONE, Fingerprint.NONE);
    }

    /** Whatever its name and time, an input that begins with a content brings that content's rows back. */
    private @Nullable LoadedInput claimCovered(FoundInput input) {
        LoadedInput covered = input.content() == null ? null : claim(input.content(), input);
        for (int index = input.starts().size() - 1; index >= 0 && covered == null; index--) {
            covered = claim(input.starts().get(index).content(), input);
        }
        return covered;
    }

    /** Takes a record of this content off the lost ones, and with it those that it had skipped. */
    private @Nullable LoadedInput claim(Fingerprint content, FoundInput input) {
        List<LoadedInput> records = unmatched.getOrDefault(content, List.of());
        for (int index = 0; index < records.size(); index++) {
            LoadedInput record = records.get(index);
            // What append has gathered under a name before is no part of what the name holds now.
            boolean isOwnPast = rules.keepsEveryContent()
                    && !record.current()
                    && record.name().equals(input.name());
            if (!isOwnPast && comparison.mayBe(input, record)) {
                records.remove(index);
                claim(record.skipped(), input);
                return record;
            }
        }
        return null;
    }
}
