package dev.decant.load;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.LoadedInput;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Warns of a load that loses most of a table or brings back what was undone, and stops one that would do both. */
final class VersionReview {
    private final Job job;
    private final long rowsBefore;
    private final long rowsAfter;
    private final boolean canUndo;
    private final List<String> redone = new ArrayList<>();
    private boolean isAllUndone;

    VersionReview(Job job, Attempt attempt, StagedRows staged, long rowsAfter) throws IOException {
        this.job = job;
        this.rowsBefore = attempt.state().rows();
        this.rowsAfter = rowsAfter;
        this.canUndo = attempt.versionsToKeep() > 1;
        Set<Fingerprint> undone = contentsOf(attempt.undoneInputs());
        if (undone.isEmpty()) {
            return;
        }
        Set<Fingerprint> loaded = contentsOf(attempt.state().ledger().inputs());
        isAllUndone = true;
        for (StagedInput input : staged.inputs()) {
            Fingerprint content = input.content();
            isAllUndone &= undone.contains(content);
            if (undone.contains(content) && !loaded.contains(content)) {
                redone.add(input.name());
            }
        }
    }

    /** A schedule would otherwise wipe the table again, minutes after someone has saved it. */
    void refuseToRepeatLoss() {
        if (losesMost() && isAllUndone) {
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
                    "loaded " + Words.list(redone) + " again, as before the undo",
                    "if that is not wanted, mend or remove the input, and run " + undo);
        }
    }

    /** A merge removes only the rows that it is told to, and a rebuild that was asked for has a warning of its own. */
    private boolean losesMost() {
        return (job.rules().reloads() || job.rules().replacesOwnRows())
                && !job.options().commit.allowShrink
                && !job.rebuild()
                && rowsAfter < rowsBefore - rowsAfter;
    }

    private static Set<Fingerprint> contentsOf(List<LoadedInput> inputs) {
        Set<Fingerprint> contents = new HashSet<>();
        for (LoadedInput input : inputs) {
            contents.add(input.content());
        }
        return contents;
    }
}
