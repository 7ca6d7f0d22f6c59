package dev.decant.load;

import dev.decant.destination.Change;
import dev.decant.destination.Layout;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Operation;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.Rows;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.load.model.FullRunNeeded;
import dev.decant.load.plan.Operations;
import dev.decant.load.plan.Settings;
import dev.decant.query.Query;
import dev.decant.report.Words;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Settings earlier = new Settings(state.ledger().settings());
        String column = job.options().sql.incremental;
        Settings settings;
        String reason;
        ModelUpdate update;
        try (SqlSession session = attempt.session()) {
            SqlInputs reads = new SqlInputs(job, query, context, session);
            Settings plain = reads.addTo(JobSettings.of(job, programs, context), true);
            settings = column == null ? plain : plain.withPartsOf(reads.tablesRead());
            reason = reasonToRun(state, settings, reads, Set.of());
            IncrementalRun incremental = column == null ? null : new IncrementalRun(job, query, session, reads, column);
            SharedWork.Maker<Rows> all = () -> shared.staged(
                            () -> plain,
                            attempt,
                            () -> StagedRows.of(SqlStage.run(query, session, attempt.folder("sql"))))
                    .rows();
            if (reason.isEmpty()) {
                update = ModelUpdate.NONE;
                if (incremental != null) {
                    incremental.columnIn(state.schema());
                }
            } else if (incremental == null) {
                update = replacing(all.make(), state, "");
            } else if (hasSameDefinition(state, settings)) {
                update = updateOrReplace(incremental, all, attempt, settings);
            } else {
                incremental.warnIfAlwaysFull(attempt);
                Rows rows = all.make();
                incremental.columnIn(rows.schema());
                update = replacing(rows, state, "");
            }
        }
        if (update.change().isEmpty()) {
            if (settings.hasNewChecksSince(earlier)) {
                attempt.check();
            }
            return attempt.leaveUnchanged(ledgerOf(settings, state.ledger().stamps()));
        }
        PreparedTable table = attempt.prepare(update.change().get());
        attempt.verify(table);
        Run.Result result = job.rebuild() && state.exists() ? Run.Result.REBUILT : Run.Result.LOADED;
        String detail = update.summary().isEmpty() ? reason : reason + "; " + update.summary();
        // The time tells a reader at another destination that the rows are new, even if no setting is.
        Ledger ledger = ledgerOf(settings, Map.of("computed", attempt.started().toString()));
        return attempt.commit(
                        ledger, attempt.run(result, 0, update.rows(), 0, state.exists() ? detail : ""), table.rows())
                .with(job.variables().secrets().redact(update.summary()));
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

    /** Whether only the data that it reads can have changed. */
    private boolean hasSameDefinition(TableState state, Settings settings) {
        Settings earlier = new Settings(state.ledger().settings());
        return state.exists()
                && !job.rebuild()
                && settings.changesSince(earlier).isEmpty()
                && settings.hasLayoutOf(earlier);
    }

    private ModelUpdate updateOrReplace(
            IncrementalRun incremental, SharedWork.Maker<Rows> all, Attempt attempt, Settings settings)
            throws IOException {
        try {
            return incremental.update(attempt, settings);
        } catch (FullRunNeeded obstacle) {
            return replacing(all.make(), attempt.state(), "ran in full, since " + obstacle.getMessage());
        }
    }

    private ModelUpdate replacing(Rows rows, TableState state, String summary) {
        Layout layout = job.layout();
        Change change = new Operations(job.table(), state, job.declaredTypes(), true)
                .append(new Operation.Append(rows, List.of(), Set.of(), layout.isPlain()))
                .toChange(layout);
        return new ModelUpdate(Optional.of(change), rows.count(), summary);
    }

    private static Ledger ledgerOf(Settings settings, Map<String, String> stamps) {
        return new Ledger(List.of(), stamps, settings.hashes(), Schema.EMPTY);
    }
}
