package dev.decant.load;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.Ledger;
import dev.decant.error.DecantException;
import dev.decant.load.plan.Settings;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Warns of a load that loses most of a table or brings back what was undone, and stops one that would do both. */
final class VersionReview {
    private final Job job;
    private final long rowsBefore;
    private final long rowsAfter;
    private final boolean canUndo;

    /** The inputs and the changes of options that were undone, and that this load brings again. */
    private final Set<String> redone = new LinkedHashSet<>();

    private boolean repeatsUndoneLoad;

    VersionReview(Job job, Attempt attempt, Settings settings, StagedRows staged, long rowsAfter) throws IOException {
        this.job = job;
        this.rowsBefore = attempt.state().rows();
        this.rowsAfter = rowsAfter;
        this.canUndo = attempt.versionsToKeep() > 1;
        for (Ledger undone : attempt.undone()) {
            // With other options, the same inputs are a second try.
            if (Undo.changedOptions(settings, undone).isEmpty()) {
                compare(staged, undone, attempt.state().ledger());
                redone.addAll(Undo.changedOptions(settings, attempt.state().ledger()));
            }
        }
    }

    /** A schedule would otherwise wipe the table again, minutes after someone has saved it. */
    void refuseToRepeatLoss() {
        if (losesMost() && repeatsUndoneLoad) {
            throw DecantException.badData(
                    job.place(),
                    "this would repeat the load that was undone, and leave " + Words.count(rowsAfter, "row") + " of "
                            + Words.number(rowsBefore),
                    "mend the source, or add --allow-shrink if it is right");
        }
    }

    /** Gives the warnings of a load that has been committed. */
    void report(Reporter reporter) {
        String undo = "decant undo " + job.table();
        if (losesMost()) {
            reporter.warn(
                    job.place(),
                    "it had " + Words.count(rowsBefore, "row") + ", and now has " + Words.number(rowsAfter),
                    canUndo
                            ? "decant diff " + job.table() + " shows what is gone, and " + undo + " brings it back"
                            : "check the source; no earlier version is kept here for decant undo to bring back");
        } else if (!redone.isEmpty() && !job.rebuild()) {
            reporter.warn(
                    job.place(),
                    "this run has brought back what was undone: " + Words.list(redone),
                    "if that is not wanted, mend or remove it, and run " + undo);
        }
    }

    /** A merge removes only the rows that it is told to, and a rebuild that was asked for has a warning of its own. */
    private boolean losesMost() {
        return (job.rules().reloads() || job.rules().replacesOwnRows())
                && !job.options().commit.allowShrink
                && !job.rebuild()
                && rowsAfter < rowsBefore - rowsAfter;
    }

    private void compare(StagedRows staged, Ledger undone, Ledger present) {
        Set<Fingerprint> held = undone.contents();
        Set<Fingerprint> loaded = present.contents();
        repeatsUndoneLoad |= staged.inputs().stream().allMatch(input -> held.contains(input.content()));
        staged.inputs().stream()
                .filter(input -> held.contains(input.content()) && !loaded.contains(input.content()))
                .forEach(input -> redone.add(input.name()));
    }
}
