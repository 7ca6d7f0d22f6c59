package dev.decant.cli;

import dev.decant.destination.ExposedNames;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.load.TableLocation;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.report.Secrets;
import dev.decant.schema.Schema;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.TableVersion;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code decant status} shows of a table at one of its places.
 *
 * @param bytes null where the destination does not tell
 * @param isOrphan whether the project has made it, and no longer declares it
 */
record TableStatus(
        TableName name,
        String site,
        long rows,
        @Nullable Long bytes,
        long rejected,
        Schema schema,
        List<LoadedInput> inputs,
        List<Run> runs,
        List<TableVersion> versions,
        boolean isOrphan,
        String description) {
    static TableStatus of(TableHistory history, boolean isOrphan) {
        StoredTable table = history.table();
        return new TableStatus(
                table.name(),
                TableLocation.WAREHOUSE,
                table.rows(),
                history.bytes(),
                history.rejected(),
                table.schema(),
                history.inputs(),
                history.runs(),
                history.versions(),
                isOrphan,
                "");
    }

    /** Asks a destination other than the warehouse; empty if it does not know the table. */
    static Optional<TableStatus> at(TableLocation site, TableName name, Secrets secrets) throws IOException {
        TableState state = site.destination().peek(name);
        List<Run> runs = site.destination().runs(name);
        if (!state.exists() && runs.isEmpty()) {
            return Optional.empty();
        }
        List<LoadedInput> inputs = ExposedNames.hide(state.ledger().inputs());
        long rejected = inputs.stream().mapToLong(LoadedInput::rejected).sum();

        return Optional.of(new TableStatus(
                name,
                secrets.redact(site.label()),
                state.rows(),
                null,
                rejected,
                state.schema(),
                inputs,
                runs,
                List.of(),
                false,
                ""));
    }

    TableStatus describedIn(Optional<Project> project) {
        String text = project.flatMap(found -> found.declarationOf(name))
                .map(Table::description)
                .orElse("");
        return new TableStatus(name, site, rows, bytes, rejected, schema, inputs, runs, versions, isOrphan, text);
    }

    boolean isLocal() {
        return site.equals(TableLocation.WAREHOUSE);
    }
}
