package dev.decant.server.trigger;

import dev.decant.error.Failure;
import dev.decant.project.TableResult;
import dev.decant.retry.Backoff;
import java.time.Duration;
import java.util.List;

/** When a run is worth another try. An outage passes by itself; bad data waits for the files or the project to change. */
final class Outages {
    /** The pauses after outages in a row. */
    static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(30), Duration.ofMinutes(64));

    private Outages() {}

    static boolean anyIn(List<TableResult> results) {
        return results.stream()
                .anyMatch(result -> result instanceof TableResult.Failed failed
                        && failed.error().failure() == Failure.SERVICE);
    }
}
