package dev.decant.load;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.Ledger;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.plan.Settings;
import dev.decant.warehouse.TableVersion;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An undo that has been committed.
 *
 * @param restored the version that it brought back
 * @param takenBack the inputs that no longer count as loaded, and the options that the undone loads had changed
 */
public record Undo(TableVersion restored, Set<String> takenBack, boolean isModel) {

    /**
     * Brings back an earlier version of a warehouse table, and enters that change in its {@code --history}.
     *
     * @param version by default, the one before
     */
    public static Undo commit(TableName table, @Nullable Long version, LoadContext context) throws IOException {
        Warehouse warehouse = context.warehouse();
        TableState before = warehouse.peek(table);
        TableVersion restored = warehouse.undo(table, version, context.reporter());
        try {
            History.followUndo(table, before, context);
        } catch (DecantException failure) {
            context.reporter()
                    .warn(
                            Place.of(table.history().toString()),
                            "it does not show the undo yet: " + failure.reason(),
                            failure.remedy());
        }
        Ledger ledger = warehouse.peek(table).ledger();
        Set<Fingerprint> kept = ledger.contents();
        Set<String> takenBack = new LinkedHashSet<>();
        before.ledger().inputs().stream()
                .filter(input -> !kept.contains(input.content()))
                .forEach(input -> takenBack.add(input.name()));
        Settings undone = new Settings(before.ledger().settings());
        takenBack.addAll(changedOptions(undone, ledger));
        return new Undo(restored, takenBack, undone.isModel());
    }

    /** The options that shape or read the rows, as far as they differ from those of a record. */
    static Set<String> changedOptions(Settings settings, Ledger record) {
        Settings recorded = new Settings(record.settings());
        Set<String> changes = settings.changesSince(recorded);
        changes.addAll(settings.readingChangesSince(recorded.reading()));
        return changes;
    }
}
