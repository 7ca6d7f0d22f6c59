package dev.decant.load;

import static java.util.stream.Collectors.toSet;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.plan.Settings;
import dev.decant.warehouse.TableVersion;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An undo that has been committed.
 *
 * @param restored the version that it brought back
 * @param unloaded the names of the inputs whose contents the table no longer has, and which a run would load again
 */
public record Undo(TableVersion restored, List<String> unloaded, boolean isModel) {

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
        Set<Fingerprint> kept =
                ledger.inputs().stream().map(LoadedInput::content).collect(toSet());
        return new Undo(
                restored,
                before.ledger().inputs().stream()
                        .filter(input ->
                                !kept.contains(input.content()) && !input.name().equals("-"))
                        .map(LoadedInput::name)
                        .distinct()
                        .toList(),
                new Settings(ledger.settings()).isModel());
    }
}
