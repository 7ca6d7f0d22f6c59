package dev.decant.load;

import dev.decant.destination.Layout;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Operation;
import dev.decant.destination.Rows;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.load.plan.Operations;
import dev.decant.load.plan.Settings;
import dev.decant.query.Query;
import dev.decant.report.Words;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces a table with the result of its query, if the query or a table that it reads has changed. */
final class ModelLoad implements Load {
    private final Job job;
    private final Query query;
    private final Programs programs;
    private final LoadContext context;

    ModelLoad(Job job, Programs programs, LoadContext context) {
        this.job = job;
        this.query = programs.query(job.options());
        this.programs = programs;
        this.context = context;
    }

    @Override
    public Outcome run(Attempt attempt, SharedWork shared) throws IOException {
        TableState state = attempt.state();
        Ledger ledger;
        String reason;
        Rows rows;
        try (SqlSession session = attempt.session()) {
            SqlInputs reads = new SqlInputs(job, query, context, session);
            Settings settings = reads.addTo(JobSettings.of(job, programs, context), true);
            reason = reasonToRun(state, settings, reads, Set.of());
            // The time tells a reader at another destination that the rows are new, even if no setting is.
            Map<String, String> stamps = reason.isEmpty()
                    ? state.ledger().stamps()
                    : Map.of("computed", attempt.started().toString());
            ledger = new Ledger(List.of(), stamps, settings.hashes(), Schema.EMPTY);
            if (reason.isEmpty()) {
                if (settings.hasNewChecksSince(new Settings(state.ledger().settings()))) {
                    attempt.check();
                }
                return attempt.leaveUnchanged(ledger);
            }
            rows = shared.staged(
                            () -> settings,
                            attempt,
                            () -> StagedRows.of(SqlStage.run(query, session, attempt.folder("sql"))))
                    .rows();
        }
        Layout layout = job.layout();
        Operation.Append all = new Operation.Append(rows, List.of(), Set.of(), layout.isPlain());
        attempt.verify(attempt.prepare(new Operations(job.table(), state, job.declaredTypes(), true)
                .append(all)
                .toChange(layout)));
        Run.Result result = job.rebuild() && state.exists() ? Run.Result.REBUILT : Run.Result.LOADED;
        return attempt.commit(
                ledger, attempt.run(result, 0, rows.count(), 0, state.exists() ? reason : ""), rows.count());
    }

    @Override
    public List<Step> preview(TableState state, Set<TableName> changing) throws IOException {
        try (SqlSession session = new SqlSession(job, context)) {
            SqlInputs reads = new SqlInputs(job, query, context, session);
            Settings settings = reads.addTo(JobSettings.of(job, programs, context), state.exists());
            String reason = reasonToRun(state, settings, reads, changing);
            return reason.isEmpty() ? List.of() : List.of(new Step(Step.Action.RUN, "", reason));
        }
    }

    /** Empty if there is none. */
    private String reasonToRun(TableState state, Settings settings, SqlInputs reads, Set<TableName> changing)
            throws IOException {
        if (!state.exists()) {
            return "the table is new";
        }
        if (job.rebuild()) {
            return "--rebuild was given";
        }
        List<LoadedInput> inputs = state.ledger().inputs();
        if (!inputs.isEmpty()) {
            throw DecantException.usage(
                    job.place(),
                    "the table was loaded from inputs, and a model would replace its " + LoadedInput.describe(inputs),
                    "give the model another name, or use --rebuild to lose those rows");
        }
        Settings earlier = new Settings(state.ledger().settings());
        Set<String> changes = settings.changesSince(earlier);
        changes.addAll(settings.dataChangesSince(earlier));
        if (!settings.hasLayoutOf(earlier)) {
            changes.add("the layout");
        }
        return changes.isEmpty() ? reads.reasonToRunAgain(changing) : Words.list(changes) + " changed";
    }
}
