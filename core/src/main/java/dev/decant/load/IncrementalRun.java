package dev.decant.load;

import dev.decant.destination.Change;
import dev.decant.destination.Operation;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableState;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.load.model.ChangedValues;
import dev.decant.load.model.ChangedValues.TableChange;
import dev.decant.load.model.FullRunNeeded;
import dev.decant.load.model.ModelPlan;
import dev.decant.load.model.ModelPlan.Sort;
import dev.decant.load.plan.Operations;
import dev.decant.load.plan.Settings;
import dev.decant.parquet.PartDifference;
import dev.decant.query.Query;
import dev.decant.query.Views;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Computes a model again for only those values of one column whose rows have changed in the tables that it reads. The
 * model's other rows are kept, since its plan proves that they would come out the same.
 */
final class IncrementalRun {
    private final Job job;
    private final Query query;
    private final SqlSession session;
    private final SqlInputs reads;
    private final String spelling;

    IncrementalRun(Job job, Query query, SqlSession session, SqlInputs reads, String spelling) {
        this.job = job;
        this.query = query;
        this.session = session;
        this.reads = reads;
        this.spelling = spelling;
    }

    /** The model's column. */
    Column columnIn(Schema result) {
        return OptionColumns.find(result, "--incremental", spelling);
    }

    /** For a model that is new or has been edited, so that its author learns at once if the column is of no use. */
    void warnIfAlwaysFull(Attempt attempt) throws IOException {
        // Elsewhere it runs in full whatever its SQL is, and to prepare it might fetch tables or start an engine.
        if (!attempt.isInWarehouse() || !query.options().isLocal() || session.fetchesFor(query)) {
            return;
        }
        try {
            requireSuitable(attempt);
            String sql = session.prepare(query, attempt.folder("plan"));
            plan(sql, SqlStage.columnsOf(sql, session.duck()));
        } catch (FullRunNeeded obstacle) {
            session.reporter()
                    .warn(
                            job.place(),
                            "it will always run in full, since " + obstacle.getMessage(),
                            "move that step into a model of its own, or remove 'incremental'");
        } finally {
            if (query.select().hasSetUp()) {
                session.restart();
            }
        }
    }

    /** Takes the settings of this run, which differ from those of the last only in the data that it reads. */
    ModelUpdate update(Attempt attempt, Settings settings) throws IOException, FullRunNeeded {
        try {
            return recompute(attempt, new Settings(attempt.state().ledger().settings()), settings);
        } catch (FullRunNeeded obstacle) {
            session.restart();
            throw obstacle;
        } catch (DecantException failure) {
            // An added filter can bring an expression to rows that it never met. If the fault is real, a full run has
            // it too.
            session.restart();
            throw new FullRunNeeded("a part of it could not be run alone: "
                    + failure.reason().lines().findFirst().orElse(""));
        }
    }

    private ModelPlan plan(String sql, Schema result) throws IOException, FullRunNeeded {
        Column column = columnIn(result);
        ChangedValues.requireFit(column);
        ModelPlan plan = ModelPlan.of(session.duck(), sql, session.tablesFor(query), result, column.name());
        plan.requireAnyReached();
        plan.order(result.columns().size());
        return plan;
    }

    /** Refuses what shows without running anything. */
    private void requireSuitable(Attempt attempt) throws IOException, FullRunNeeded {
        if (!attempt.isInWarehouse()) {
            throw new FullRunNeeded("it is stored outside the warehouse");
        }
        if (!query.options().isLocal()) {
            throw new FullRunNeeded("it runs on another engine");
        }
        if (session.fetchesFor(query)) {
            throw new FullRunNeeded("it reads a table from outside the warehouse");
        }
        if (!query.select().setsUpOnlyDefinitions()) {
            throw new FullRunNeeded("its SQL sets up more than macros and views");
        }
        if (query.select().tables().stream().anyMatch(table -> table.owner().equals(job.table()))) {
            throw new FullRunNeeded("it reads itself");
        }
        String again = reads.reasonToRunAgain(Set.of());
        if (!again.isEmpty()) {
            throw new FullRunNeeded(again);
        }
    }

    private ModelUpdate recompute(Attempt attempt, Settings earlier, Settings settings)
            throws IOException, FullRunNeeded {
        requireSuitable(attempt);
        List<TableChange> changes = new ArrayList<>();
        for (StoredTable table : reads.tablesRead()) {
            long commit = earlier.versionOf(table.name());
            if (commit != table.version()) {
                changes.add(changeOf(table, commit, earlier));
            }
        }
        if (changes.size() < settings.dataChangesSince(earlier).size()) {
            throw new FullRunNeeded("the day has changed, or a table is gone");
        }
        Path folder = attempt.folder("increment");
        TableState state = attempt.state();
        Column column = columnIn(state.schema());
        String sql = session.prepare(query, folder);
        ModelPlan plan = plan(sql, state.schema());
        ChangedValues values = ChangedValues.find(session.duck(), plan, column, changes);
        String summary = "recomputed " + Words.count(values.count(), "value") + " of " + column.name();
        if (values.count() == 0) {
            return ModelUpdate.NONE;
        }
        for (StoredTable table : reads.tablesRead()) {
            if (plan.reaches(table.name())) {
                Views.define(
                        session.duck(),
                        table.name(),
                        "FROM " + Sql.readParquet(table.files()) + " WHERE "
                                + values.concern(plan.keysOf(table.name()), table.schema()));
            }
        }
        int position = state.schema().names().indexOf(column.name());
        List<Sort> order = plan.order(state.schema().columns().size());
        String chosen = "FROM (\n" + sql + "\n) WHERE " + values.contain("#" + (position + 1)) + Sort.clause(order);
        Rows fresh = SqlStage.store(chosen, query, session, folder);
        if (!fresh.schema().hasColumnsOf(state.schema())) {
            throw new FullRunNeeded("its columns have changed");
        }
        return new ModelUpdate(Optional.of(replacing(values, fresh, order, attempt)), fresh.count(), summary);
    }

    private TableChange changeOf(StoredTable table, long commit, Settings earlier) throws IOException, FullRunNeeded {
        Optional<StoredTable> grownFrom = earlier.startOf(table);
        StoredTable before = grownFrom.isPresent()
                ? grownFrom.get()
                : session.earlierVersion(query, table.name(), commit)
                        .orElseThrow(() ->
                                new FullRunNeeded("the version of " + table.name() + " that it last read is not kept"));
        if (!before.schema().hasColumnsOf(table.schema())) {
            throw new FullRunNeeded("the columns of " + table.name() + " have changed");
        }
        Predicate<String> isUsed = query.select().columnsUsed(table.name()).orElse(name -> true);
        List<Column> all = table.schema().columns();
        List<Column> used = all.stream().filter(one -> isUsed.test(one.name())).toList();
        return new TableChange(
                table, PartDifference.of(before.parts(), table.parts()), used.isEmpty() ? all.subList(0, 1) : used);
    }

    /** Puts fresh rows in the place of the stored ones with those values. */
    private Change replacing(ChangedValues values, Rows fresh, List<Sort> order, Attempt attempt) throws IOException {
        TableState state = attempt.state();
        Schema schema = state.schema();
        String name = columnIn(schema).name();
        String stored = "FROM "
                + Sql.readParquet(attempt.fetch(Set.copyOf(schema.names())).files());
        String isReplaced = values.contain(Sql.name(name));
        String kept = stored + " WHERE " + isReplaced + " IS NOT TRUE";
        Path folder = attempt.folder("increment");
        // To delete by key would leave the nulls.
        boolean writesAll = values.hasNull();
        if (!writesAll && !order.isEmpty()) {
            Sort first = order.get(0);
            writesAll = first.position() != schema.names().indexOf(name)
                    || hasRows(kept + " AND " + values.precede(Sql.name(name), first));
        }
        Rows added = fresh;
        if (writesAll) {
            String all = kept + (fresh.parts().isEmpty() ? "" : " UNION ALL FROM " + Sql.readParquet(fresh.files()));
            added = SqlStage.write(
                    session.duck(), "FROM (" + all + ")" + Sort.clause(order), folder.resolve("all.parquet"));
        }
        Operations operations = new Operations(job.table(), state, job.declaredTypes(), writesAll)
                .append(new Operation.Append(
                        added, List.of(), Set.of(), job.layout().isPlain()));
        if (!writesAll && hasRows(stored + " WHERE " + isReplaced)) {
            operations.deleteKeys(new Operation.DeleteKeys(
                    SqlStage.write(session.duck(), values.select(name), folder.resolve("keys.parquet"))));
        }
        return operations.toChange(job.layout());
    }

    private boolean hasRows(String sql) {
        return !session.duck()
                .list("SELECT 1 FROM (" + sql + ") LIMIT 1", row -> true)
                .isEmpty();
    }
}
