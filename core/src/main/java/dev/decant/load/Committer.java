package dev.decant.load;

import static java.util.stream.Collectors.toSet;

import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Operation;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.Run;
import dev.decant.destination.TableState;
import dev.decant.load.plan.LoadPlan;
import dev.decant.load.plan.Operations;
import dev.decant.load.plan.Settings;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns a plan, and what its inputs have yielded, into one commit. */
final class Committer {
    static final String LAYOUT_CHANGED = "--partition or --cluster changed";

    private final Job job;
    private final Attempt attempt;
    private final TableState state;
    private final LoadPlan plan;
    private final Settings settings;
    private final Settings earlier;
    private final InputScanner scanner;
    private final Reporter reporter;

    Committer(Job job, Attempt attempt, LoadPlan plan, Settings settings, InputScanner scanner, Reporter reporter)
            throws IOException {
        this.job = job;
        this.attempt = attempt;
        this.state = attempt.state();
        this.plan = plan;
        this.settings = settings;
        this.earlier = new Settings(state.ledger().settings());
        this.scanner = scanner;
        this.reporter = reporter;
    }

    Outcome commit(
            StagedRows staged, @Nullable Merge merge, Deletions deletions, NewRecords records, InputReview review)
            throws IOException {
        Operation.Upsert upsert = deletions.upsert();
        Operation.DeleteKeys removal = deletions.removal();
        boolean loads = !staged.inputs().isEmpty() || removal != null || (plan.startsAnew() && state.exists());
        if (!loads && !state.exists()) {
            return attempt.leaveUnchanged(state.ledger());
        }
        boolean rearranges = !plan.startsAnew() && !settings.hasLayoutOf(earlier);
        if (!loads && !rearranges && !editsRows()) {
            return keepRows(ledgerOf(records.all(false), staged.inputSchema()));
        }
        Operations operations = new Operations(job.table(), state, job.declaredTypes(), plan.startsAnew())
                .editInputs(plan, settings.isTagged());
        if (upsert != null && (upsert.rows().count() > 0 || plan.startsAnew())) {
            operations.upsert(upsert, staged.arranged());
        } else if (upsert == null && loads) {
            operations.append(
                    new Operation.Append(staged.rows(), records.staged(), lackedByAll(staged), staged.arranged()));
        }
        if (removal != null) {
            operations.deleteKeys(removal);
        }
        operations.appendRejects(staged.rejects());
        if (rearranges) {
            operations.rearrange();
        }
        PreparedTable table = attempt.prepare(operations.toChange(job.layout()));
        if (merge != null) {
            merge.requireRanks(table.rows());
        }
        VersionReview versions = new VersionReview(job, attempt, settings, staged, table.rows());
        versions.refuseToRepeatLoss();
        attempt.verify(table);
        List<LoadedInput> inputs = records.all(merge != null && merge.hasMatched(table.rows()));
        boolean onlyDeletes = removal != null && staged.inputs().isEmpty();
        Ledger ledger = ledgerOf(
                onlyDeletes ? Increments.readAt(inputs, attempt.started()) : inputs, inputSchemaOf(staged, table));
        Run run = loads
                ? loadedRun(staged, merge, rearranges)
                : attempt.run(Run.Result.REBUILT, 0, table.rows(), 0, detail(rearranges));
        Outcome outcome = attempt.commit(ledger, run, table.rows());
        report(staged, review, table);
        versions.report(reporter);
        if (merge != null) {
            merge.report(reporter);
        }
        if (removal != null) {
            reporter.note(
                    job.table() + ": deleted " + Words.count(removal.keys().count(), "row"));
        }
        return outcome;
    }

    /** Whether a move or a deletion reaches what is stored, rather than only the record. */
    private boolean editsRows() {
        return plan.deleted().stream().anyMatch(LoadedInput::hasRows)
                || !new Operation.RenameInputs(plan.renames(), settings.isTagged())
                        .tags()
                        .isEmpty()
                || (attempt.keepsInputsApart()
                        && plan.renames().size() + plan.deleted().size() > 0);
    }

    private Outcome keepRows(Ledger ledger) throws IOException {
        if (settings.hasNewChecksSince(earlier)) {
            attempt.check();
        }
        String detail = detail(false);
        return detail.isEmpty()
                ? attempt.leaveUnchanged(ledger)
                : attempt.commit(ledger, attempt.run(Run.Result.UNCHANGED, 0, 0, 0, detail), state.rows());
    }

    private Ledger ledgerOf(List<LoadedInput> inputs, Schema inputSchema) {
        return new Ledger(inputs, scanner.stampsFor(inputs), settings.hashes(), inputSchema);
    }

    /** The table may have widened a type further than the inputs asked for, and the user may have added columns. */
    private Schema inputSchemaOf(StagedRows staged, PreparedTable table) {
        if (job.options().sql.isGiven()) {
            return staged.inputSchema();
        }
        Set<String> brought = Set.copyOf(staged.inputSchema().names());
        return new Schema(table.schema().columns().stream()
                .filter(column -> brought.contains(column.name()))
                .toList());
    }

    /** Staging gives every column of the table, whether an input has it or not. */
    private Set<String> lackedByAll(StagedRows staged) {
        if (!state.isUserMade() || job.options().sql.isGiven()) {
            return Set.of();
        }
        return staged.inputSchema().columns().stream()
                .filter(column -> !column.isTag()
                        && staged.inputs().stream()
                                .noneMatch(input -> input.counts().has(column)))
                .map(Column::name)
                .collect(toSet());
    }

    private Run loadedRun(StagedRows staged, @Nullable Merge merge, boolean rearranges) {
        List<StagedInput> news =
                staged.inputs().stream().filter(StagedInput::isNews).toList();
        long rows = (merge == null ? staged.rows() : merge.upsert().rows()).count();
        return attempt.run(
                plan.kind() == LoadPlan.Kind.REBUILD ? Run.Result.REBUILT : Run.Result.LOADED,
                news.size(),
                news.size() == staged.inputs().size()
                        ? rows
                        : news.stream()
                                .mapToLong(input -> input.counts().rows())
                                .sum(),
                staged.rejects().count(),
                detail(rearranges));
    }

    private String detail(boolean rearranges) {
        StringJoiner detail = new StringJoiner("; ");
        if (plan.kind() == LoadPlan.Kind.REBUILD) {
            detail.add(plan.reason());
        }
        if (!plan.lost().isEmpty()) {
            detail.add("dropped " + LoadedInput.describe(plan.lost()));
        }
        if (rearranges) {
            detail.add(LAYOUT_CHANGED);
        }
        if (!plan.renames().isEmpty()) {
            detail.add("renamed "
                    + Words.list(plan.renames().stream()
                            .map(rename ->
                                    rename.input().name() + " to " + rename.to().name())
                            .toList()));
        }
        List<String> copies = plan.reads().stream()
                .filter(read -> read.isEmpty() && (read.earlier() == null || !plan.startsAnew()))
                .map(read -> read.input().name())
                .toList();
        if (!copies.isEmpty()) {
            detail.add("skipped as a copy: " + Words.list(copies));
        }
        return detail.toString();
    }

    private void report(StagedRows staged, InputReview review, PreparedTable table) {
        if (!plan.lost().isEmpty()) {
            reporter.warn(
                    job.place(),
                    "the rebuild has dropped " + LoadedInput.describe(plan.lost()),
                    "to have them back, load those inputs again");
        }
        review.report(reporter, table.schema());
        if (staged.rejects().count() > 0) {
            reporter.warn(
                    job.place(),
                    "rejected " + Words.count(staged.rejects().count(), "bad row"),
                    "decant sql 'FROM " + job.table().rejects() + "' shows each with its reason");
        }
    }
}
