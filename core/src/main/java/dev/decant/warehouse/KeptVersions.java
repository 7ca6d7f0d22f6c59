package dev.decant.warehouse;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Part;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Chooses among a table's kept versions, and explains why one cannot be had.
 *
 * @param all oldest first, with consecutive numbers
 */
record KeptVersions(TableName table, List<TableVersion> all) {

    TableVersion newest() {
        if (all.isEmpty()) {
            throw refusal("it has no versions, since no load of it has succeeded", "see why with " + status());
        }
        return all.get(all.size() - 1);
    }

    TableVersion get(long number) {
        long newest = newest().number();
        if (number < 1 || number > newest) {
            throw refusal("there is no version " + number, range() + "; " + status() + " lists them");
        } else if (number < oldest().number()) {
            throw refusal(
                    "version " + number + " is no longer kept", range() + "; --keep-versions makes a load keep more");
        }
        return all.get((int) (number - oldest().number()));
    }

    /** Any but the present one. */
    TableVersion earlier(long number) {
        if (number == newest().number()) {
            throw refusal("version " + number + " is the present one", range());
        }
        return get(number);
    }

    TableVersion before(TableVersion version) {
        if (version.number() == 1) {
            throw refusal("there is no version before version 1", "a load that changes the table makes the next");
        }
        return get(version.number() - 1);
    }

    /** The version that the table had at a time; empty if it had none that is kept. */
    Optional<TableVersion> at(Instant time) {
        return all.stream()
                .filter(version -> !version.committed().isAfter(time))
                .reduce((earlier, later) -> later);
    }

    /** Whether some have expired, so that the table is older than those that are kept. */
    boolean hasExpired() {
        return oldest().number() > 1;
    }

    DecantException noneAt(Instant time) {
        return refusal(
                hasExpired() ? "its version of " + time + " is no longer kept" : "it has no version as old as " + time,
                "the oldest is version " + oldest().number() + ", of " + oldest().committed());
    }

    TableVersion undoTarget() {
        TableVersion newest = newest();
        if (newest.undoesTo() > 0) {
            return get(newest.undoesTo());
        }
        boolean canRedo = newest.isUndo() && all.size() > 1;
        throw refusal(
                "there is nothing to undo, since it holds its first version",
                canRedo
                        ? "to take the last undo back, add --to-version " + (newest.number() - 1)
                        : "decant drop " + table + " removes it");
    }

    /** The versions that the undos since the last load have left behind. */
    List<TableVersion> undone() {
        long first = newest().undoesTo() + 2;
        return all.subList(0, all.size() - 1).stream()
                .filter(version -> version.number() >= first)
                .toList();
    }

    /** An undo of one run reverses its counts. Across several, only the parts tell, as they do of a replacement. */
    TableVersion.Counts countsBackTo(TableVersion target, PartChanges changes) {
        boolean undoesOneRun = target.number() == newest().number() - 1;
        TableVersion.Counts last = newest().counts();
        long added = undoesOneRun ? last.removed() : rowsOf(changes.added());
        long removed = undoesOneRun ? last.added() : rowsOf(changes.removed());
        return new TableVersion.Counts(added, undoesOneRun ? last.changed() : 0, removed);
    }

    private static long rowsOf(List<Part> parts) {
        return parts.stream().mapToLong(Part::rows).sum();
    }

    private TableVersion oldest() {
        return all.get(0);
    }

    private String range() {
        return all.size() == 1
                ? "it keeps only version " + newest().number()
                : "it keeps versions " + oldest().number() + " to " + newest().number();
    }

    private String status() {
        return "decant status " + table;
    }

    private DecantException refusal(String reason, String remedy) {
        return DecantException.usage(Place.of(table.toString()), reason, remedy);
    }
}
