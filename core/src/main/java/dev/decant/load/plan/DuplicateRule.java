package dev.decant.load.plan;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.LoadedInput.Detail;
import dev.decant.error.DecantException;
import dev.decant.load.plan.ModeRules.Action;
import dev.decant.options.CommitOptions.Duplicates;
import dev.decant.report.Words;
import java.util.List;

/** Settles what becomes of the duplicates of a run, or asks. */
final class DuplicateRule {
    private final PlanOptions options;
    private final Comparison comparison;

    /** Throws if there are duplicates, and {@code duplicates} does not say what they mean. */
    DuplicateRule(PlanOptions options, Comparison comparison) {
        this.options = options;
        this.comparison = comparison;
        if (!options.asksAboutDuplicates()) {
            return;
        }
        // Until staging has read two inputs of one run, nobody knows whether they have any rows to double.
        List<Match> open = comparison.matches().stream()
                .filter(match -> options.rules().action(match.state()) == Action.ASK
                        && !match.wasSkipped()
                        && (requireNonNull(match.original()).record() != null
                                || match.input().rows() == FoundInput.RowsSeen.SOME))
                .filter(match -> !options.rules().upserts() || mayBringBackOldValues(match))
                .toList();
        if (!open.isEmpty()) {
            throw question(open);
        }
    }

    /** Whether a duplicate is to be skipped, by this run's answer or by an earlier one. */
    static boolean skips(PlanOptions options, Match match) {
        return match.original() != null
                && (options.duplicates() == Duplicates.SKIP
                        || (options.duplicates() == null
                                && match.wasSkipped()
                                && !options.rules().upserts()));
    }

    /** The content at the start of an input that is not to be loaded, because its original gives those rows. */
    Fingerprint skipped(Match match) {
        Match.Original original = match.original();
        if (original == null || !(skips(options, match) || isProvenCopy(match, original))) {
            return Fingerprint.NONE;
        }
        if (!original.start().endsRecord()
                || (!match.input().holds(original.start().content())
                        && options.readsInputsWhole().getAsBoolean())) {
            throw DecantException.badData(
                    match.input().place(),
                    "it begins with what was loaded from " + original.name()
                            + ", and its new records cannot be taken alone: "
                            + (original.start().endsRecord()
                                    ? "the jq program reads an input as a whole"
                                    : "that ended in the middle of one"),
                    "keep only the longer of the two, and add --rebuild");
        }
        return original.start().content();
    }

    /** Whether a new input that brings the content of a vanished one is that one, and so takes its rank in a merge. */
    boolean standsFor(Match match, LoadedInput vanished) {
        FoundInput input = match.input();
        if (input.hasTimeOf(vanished)) {
            return true;
        }
        if (options.asksAboutDuplicates()
                && match.ownState() == InputState.NEW
                && input.holds(vanished.content())
                && !comparison.hasOneInput()) {
            Match.Original original =
                    new Match.Original(vanished.name(), new FoundInput.Start(vanished.content(), true), vanished);
            throw question(List.of(new Match(input, InputState.NEW, null, original)));
        }
        return options.duplicates() == Duplicates.SKIP;
    }

    /**
     * A merge doubles no rows, but a new name ranks above all the others. A longer export is news, unless it may be a
     * file that grew and was renamed after later inputs had overwritten some of it.
     */
    private boolean mayBringBackOldValues(Match match) {
        Match.Original original = requireNonNull(match.original());
        if (match.ownState() != InputState.NEW || isProvenCopy(match, original)) {
            return false;
        }
        LoadedInput record = original.record();
        if (record == null || !comparison.hasLeft(record, match.input())) {
            return match.input().holds(original.start().content());
        }
        // An inbox holds only the day's file, in which a value may come back.
        return match.input().holds(original.start().content())
                ? !comparison.hasOneInput()
                : record.current() && !record.get(Detail.OVERWRITTEN).isEmpty();
    }

    /** To a merge, the very file that was loaded, packed or copied with its time, is no news. */
    private boolean isProvenCopy(Match match, Match.Original original) {
        LoadedInput record = original.record();
        return options.duplicates() == null
                && options.rules().upserts()
                && match.ownState() == InputState.NEW
                && record != null
                && match.input().holds(record.content())
                && match.input().hasTimeOf(record);
    }

    private DecantException question(List<Match> open) {
        Match first = open.get(0);
        Match.Original original = requireNonNull(first.original());
        boolean isWhole = first.input().holds(original.start().content());
        List<String> others =
                open.stream().skip(1).map(match -> match.input().name()).toList();
        return DecantException.badData(
                first.input().place(),
                (isWhole ? "it holds the same as " : "it begins with all of ")
                        + original.name()
                        + (original.record() == null
                                ? ", which this run loads too"
                                : ", which is loaded into " + options.table() + " already")
                        + (others.isEmpty() ? "" : "; other duplicates: " + Words.list(others)),
                "add --duplicates skip if it is a copy" + (isWhole ? "" : ", to take only its new records")
                        + "; or --duplicates load if "
                        + (options.rules().upserts()
                                ? "it is newer, and its values should win"
                                : "its rows are new ones that only look the same"));
    }
}
