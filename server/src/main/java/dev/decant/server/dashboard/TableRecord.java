package dev.decant.server.dashboard;

import dev.decant.destination.ExposedNames;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.load.TableLocation;
import dev.decant.schema.Column;
import dev.decant.warehouse.TableHistory;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one of a table's places holds of it.
 *
 * @param bytes null where the place does not tell
 * @param inputs oldest first
 * @param runs oldest first
 * @param state null for the warehouse, which is asked only when it is needed
 * @param failure why the place could not be asked
 */
record TableRecord(
        String place,
        boolean exists,
        long rows,
        @Nullable Long bytes,
        long rejected,
        List<Column> columns,
        List<LoadedInput> inputs,
        List<Run> runs,
        @Nullable TableState state,
        @Nullable DecantException failure) {

    static TableRecord of(TableHistory history) {
        StoredTable table = history.table();
        return new TableRecord(
                TableLocation.WAREHOUSE,
                table.version() > 0,
                table.rows(),
                history.bytes(),
                history.rejected(),
                table.schema().columns(),
                history.inputs(),
                history.runs(),
                null,
                null);
    }

    static TableRecord of(String place, TableState state, List<Run> runs) {
        List<LoadedInput> inputs = ExposedNames.hide(state.ledger().inputs());
        long rejected = inputs.stream().mapToLong(LoadedInput::rejected).sum();
        return new TableRecord(
                place,
                state.exists(),
                state.rows(),
                null,
                rejected,
                state.schema().columns(),
                inputs,
                runs,
                state,
                null);
    }

    static TableRecord absent(String place) {
        return unreachable(place, null);
    }

    static TableRecord unreachable(String place, @Nullable DecantException failure) {
        return new TableRecord(place, false, 0, null, 0, List.of(), List.of(), List.of(), null, failure);
    }

    Optional<Run> lastRun() {
        return runs.isEmpty() ? Optional.empty() : Optional.of(runs.get(runs.size() - 1));
    }
}
