package dev.decant.server.web;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.project.Project;
import dev.decant.project.TableResult;
import dev.decant.report.Secrets;
import dev.decant.server.trigger.Cause;
import dev.decant.server.trigger.Pass;
import dev.decant.server.trigger.Triggers;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.util.List;
import java.util.Set;

/** Starts and cancels runs for the dashboard's buttons, or for a script, which may wait for its end. */
final class RunEndpoint {
    private final Triggers triggers;
    private final Secrets secrets;

    RunEndpoint(Triggers triggers, Secrets secrets) {
        this.triggers = triggers;
        this.secrets = secrets;
    }

    void accept(Context request) {
        Project project = triggers.project();
        Pass pass = triggers.runner().request(project, named(request, project), Cause.REQUEST);
        if ("true".equals(request.queryParam("wait"))) {
            request.future(() -> pass.results().thenAccept(results -> answer(request, results)));
        } else {
            request.status(202);
        }
    }

    /** With no table named it cancels all, also those that the project no longer declares. */
    void cancel(Context request) {
        Set<TableName> tables = named(request, triggers.project());
        boolean isAll = request.queryParams("table").isEmpty();
        triggers.runner().cancel(table -> isAll || tables.contains(table));
        request.status(202);
    }

    private static Set<TableName> named(Context request, Project project) {
        try {
            return Set.copyOf(project.named(request.queryParams("table")));
        } catch (DecantException e) {
            throw new HttpResponseException(404, e.reason() + "; " + e.remedy());
        }
    }

    private void answer(Context request, List<TableResult> results) {
        boolean isSound = results.stream().allMatch(TableResult.Done.class::isInstance);
        request.status(isSound ? 200 : 500)
                .result(secrets.redact(
                        results.stream().map(result -> sentence(result) + "\n").collect(joining())));
    }

    private static String sentence(TableResult result) {
        if (result instanceof TableResult.Done done) {
            return done.outcome().sentence();
        }
        return result instanceof TableResult.Failed failed
                ? result.table() + ": failed: " + failed.error().getMessage()
                : result.table() + ": skipped";
    }
}
