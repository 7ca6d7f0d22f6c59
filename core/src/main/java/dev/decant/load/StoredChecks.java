package dev.decant.load;

import dev.decant.destination.Change;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.Transaction;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.scratch.Scratch;
import dev.decant.warehouse.Snapshot;
import java.io.IOException;
import java.util.List;

/** Runs a table's checks on the rows that it has now. It reads no input and commits nothing. */
public final class StoredChecks {
    private StoredChecks() {}

    /** Checks the table at one of its places. */
    public static List<CheckResult> run(Job job, TableLocation location, LoadContext context) throws IOException {
        TableName name = job.table();
        Checks checks = Checks.parse(job.options().commit.checks);
        if (!location.destination().peek(name).exists()) {
            throw notLoaded(name, location);
        }
        try (Scratch scratch = Scratch.create();
                SqlSession session = new SqlSession(job, context)) {
            if (location.isWarehouse()) {
                // Unlike a transaction, a snapshot waits for no load and needs no right to write.
                try (Snapshot snapshot = context.warehouse().snapshot(name::equals)) {
                    StoredTable table = snapshot.table(name).orElse(StoredTable.absent(name));
                    return checks.run(name, PreparedTable.of(table), session, scratch.folder());
                }
            }
            try (Transaction transaction = location.destination().begin(name, context.reporter())) {
                return checks.run(name, transaction.prepare(Change.none(job.layout())), session, scratch.folder());
            }
        }
    }

    private static DecantException notLoaded(TableName name, TableLocation location) {
        return DecantException.usage(
                Place.of(name.toString()),
                "it is not loaded" + (location.isWarehouse() ? "" : " at " + location.label())
                        + ", so it cannot be checked",
                "load it first, with decant run or decant load");
    }
}
