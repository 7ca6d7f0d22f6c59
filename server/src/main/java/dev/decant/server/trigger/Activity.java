package dev.decant.server.trigger;

import dev.decant.destination.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the server's runs are doing at one moment.
 *
 * @param waiting the first of each table's loads that have not started
 * @param recent newest first
 */
public record Activity(Map<TableName, Running> running, Map<TableName, Waiting> waiting, List<Ended> recent) {
    /** A load that is under way. */
    public record Running(Cause cause, LoadReport.Progress progress, boolean isCancelled) {}

    /** A load that waits for those of some tables or, with none, for one of the loads under way to end. */
    public record Waiting(Cause cause, List<TableName> awaited) {}

    public Optional<Ended> latestOf(TableName table) {
        return recent.stream().filter(ended -> ended.table().equals(table)).findFirst();
    }

    public boolean isIdle() {
        return running.isEmpty() && waiting.isEmpty();
    }
}
