package dev.decant.server.trigger;

import dev.decant.destination.TableName;
import dev.decant.duckdb.Cancellation;
import dev.decant.project.Project;
import dev.decant.project.TableResult;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** What has become of one table in one of the server's runs, under that version of the project. */
public record Ended(
        TableResult result,
        Project project,
        Cause cause,
        Instant started,
        Instant ended,
        List<LoadReport.Warning> warnings) {
    public TableName table() {
        return result.table();
    }

    public boolean isCancelled() {
        return isCancelled(result);
    }

    static boolean isCancelled(TableResult result) {
        return result instanceof TableResult.Failed failed && Cancellation.caused(failed.error());
    }

    boolean isChange() {
        return result instanceof TableResult.Done done && done.outcome().changed();
    }

    Ended with(List<LoadReport.Warning> more) {
        List<LoadReport.Warning> all =
                Stream.concat(warnings.stream(), more.stream()).toList();
        return new Ended(result, project, cause, started, ended, all);
    }
}
