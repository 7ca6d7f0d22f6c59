package dev.decant.server.dashboard;

import dev.decant.destination.TableName;
import dev.decant.server.trigger.Runner;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** The warehouse's record, read again only when some process may have written to it. */
final class Histories {
    /** A second write within one tick of the file system's clock leaves the file's time as it was. */
    private static final Duration COARSEST_TICK = Duration.ofSeconds(2);

    private static final Duration WHILE_UNSURE = Duration.ofMillis(250);

    /** The number tells one reading from another, which may differ in what no history shows. */
    record Reading(long number, Map<TableName, TableHistory> tables) {}

    private final Warehouse warehouse;
    private final Runner runner;
    private Reading reading = new Reading(0, Map.of());
    private Instant written = Instant.MIN;
    private Instant read = Instant.MIN;
    private long changes;

    Histories(Warehouse warehouse, Runner runner) {
        this.warehouse = warehouse;
        this.runner = runner;
    }

    synchronized Reading get() throws IOException {
        Instant now = Instant.now();
        Instant lastWritten = warehouse.lastWritten();
        long lastChanges = runner.changes();
        boolean isSure = read.isAfter(lastWritten.plus(COARSEST_TICK)) || read.isAfter(now.minus(WHILE_UNSURE));
        if (!isSure || !lastWritten.equals(written) || lastChanges != changes) {
            Map<TableName, TableHistory> fresh = new LinkedHashMap<>();
            warehouse.history().forEach(history -> fresh.put(history.table().name(), history));
            reading = new Reading(reading.number() + 1, fresh);
            written = lastWritten;
            changes = lastChanges;
            read = now;
        }
        return reading;
    }
}
