package dev.decant.server.dashboard;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.report.Secrets;
import dev.decant.server.trigger.Cause;
import dev.decant.server.trigger.Pass;
import dev.decant.server.trigger.Triggers;
import dev.decant.warehouse.TableHistory;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that one page is drawn from.
 *
 * @param declared in run order
 * @param recent newest first
 */
record PageData(
        Triggers triggers,
        Project project,
        Map<TableName, Table> declared,
        Map<TableName, TableHistory> histories,
        Map<TableName, PageData.Active> progress,
        Map<TableName, Cause> waiting,
        List<Pass.Ended> recent,
        Secrets secrets,
        Instant now) {
    record Active(Pass.Progress progress, Cause cause) {}

    /** An error or a warning, free of secrets. */
    record Problem(String text, String hint) {}

    static PageData of(Triggers triggers, Histories histories, Secrets secrets) throws IOException {
        Project project = triggers.project();
        Map<TableName, Table> declared = new LinkedHashMap<>();
        project.tables().forEach(table -> declared.put(table.name(), table));
        Map<TableName, Active> progress = new LinkedHashMap<>();
        Map<TableName, Cause> waiting = new LinkedHashMap<>();
        for (Pass pass : triggers.runner().passes()) {
            pass.progress().ifPresent(one -> progress.put(one.table(), new Active(one, pass.cause())));
            pass.waiting().forEach(table -> waiting.putIfAbsent(table, pass.cause()));
        }
        return new PageData(
                triggers,
                project,
                declared,
                histories.get(),
                progress,
                waiting,
                triggers.runner().recent(),
                secrets,
                Instant.now());
    }

    /** The project's tables, then those that only the warehouse has. */
    List<TableName> names() {
        return Stream.concat(declared.keySet().stream(), histories.keySet().stream())
                .distinct()
                .toList();
    }

    Problem problem(DecantException error) {
        return problem(error.place().describe(error.reason()), error.remedy());
    }

    Problem problem(String text, String hint) {
        return new Problem(secrets.redact(text), secrets.redact(hint));
    }
}
