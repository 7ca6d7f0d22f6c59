package dev.decant.load;

import static java.util.stream.Collectors.groupingBy;

import dev.decant.destination.Change;
import dev.decant.destination.Change.Unarranged;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Prospect;
import dev.decant.destination.Run;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Turns a plan, and what its inputs have yielded, into one commit. */
final class Landing {
    static final String LAYOUT_CHANGED = "--partition or --cluster changed";

    private final Job job;
    private final Attempt attempt;
    private final TableState state;
    private final Plan plan;
    private final Settings settings;
    private final Settings earlier;
    private final Reporter reporter;

    Landing(Job job, Attempt attempt, Plan plan, Settings settings, Reporter reporter) throws IOException {
        this.job = job;
        this.attempt = attempt;
        this.state = attempt.state();
        this.plan = plan;
        this.settings = settings;
        this.earlier = new Settings(state.ledger().settings());
        this.reporter = reporter;
    }

    Outcome land(Delivery delivery, Survey survey) throws IOException {
        List<LoadedInput> inputs = new ArrayList<>(plan.kept());
        inputs.addAll(delivery.inputs());
        Ledger ledger = new Ledger(inputs, survey.stampsFor(inputs), settings.hashes(), delivery.inputSchema());
        boolean loads = !delivery.inputs().isEmpty() || (plan.startsAnew() && state.exists());
        if (!loads && !state.exists()) {
            return attempt.leaveUnchanged(state.ledger());
        }
        boolean rearranges = !plan.startsAnew() && !settings.hasLayoutOf(earlier);
        Map<String, String> retagged = retagged();
        if (!loads && !rearranges && retagged.isEmpty()) {
            return keepRows(ledger);
        }
        refuseToEmpty(delivery);
        Prospect table = attempt.prepare(change(delivery, retagged, rearranges));
        if (!job.options().sql.isGiven()) {
            // The table may have widened a type further than the inputs asked for, and the user may have added columns.
            Set<String> brought = Set.copyOf(delivery.inputSchema().names());
            Schema read = new Schema(table.schema().columns().stream()
                    .filter(column -> brought.contains(column.name()))
                    .toList());
            ledger = new Ledger(inputs, ledger.stamps(), ledger.settings(), read);
        }
        Outcome outcome = attempt.commit(ledger, run(delivery, loads, rearranges, table), table.rows());
        report(delivery, table);
        return outcome;
    }

    private Outcome keepRows(Ledger ledger) throws IOException {
        if (settings.hasNewChecksSince(earlier)) {
            attempt.check();
        }
        return plan.renames().isEmpty()
                ? attempt.leaveUnchanged(ledger)
                : attempt.commit(ledger, attempt.run(Run.Result.UNCHANGED, 0, 0, 0, renames()), state.rows());
    }

    private Change change(Delivery delivery, Map<String, String> retagged, boolean rearranges) {
        Change.Displaced displaced;
        if (plan.startsAnew()) {
            displaced = new Change.Everything();
        } else {
            displaced = delivery.key().isEmpty()
                    ? new Change.OfInputs(plan.replaced())
                    : new Change.SameKey(delivery.key());
        }
        Unarranged added = delivery.arranged() ? Unarranged.NONE : Unarranged.ADDED;
        return new Change(
                delivery.rows(),
                delivery.rejects(),
                displaced,
                retagged,
                settings.isTagged(),
                job.layout(),
                rearranges ? Unarranged.ALL : added);
    }

    /** The renames that reach stored rows. Where contents have shared a name, their rows cannot be told apart. */
    private Map<String, String> retagged() {
        Map<String, String> retagged = new LinkedHashMap<>();
        if (plan.renames().isEmpty()) {
            return retagged;
        }
        Map<String, List<LoadedInput>> byName = state.ledger().inputs().stream().collect(groupingBy(LoadedInput::name));
        for (Plan.Rename rename : plan.renames()) {
            LoadedInput old = rename.old();
            boolean isOnlyContent = List.of(old).equals(byName.get(old.name()));
            if ((settings.isTagged() || old.rejected() > 0) && (isOnlyContent || job.mode() != Mode.APPEND)) {
                retagged.put(old.name(), rename.newName());
            }
        }
        return retagged;
    }

    private void refuseToEmpty(Delivery delivery) {
        boolean empties = job.mode() == Mode.REPLACE
                ? delivery.rows().count() == 0
                : delivery.inputs().isEmpty();
        if (plan.startsAnew() && empties && state.rows() > 0 && !job.options().commit.allowShrink) {
            throw DecantException.badData(
                    job.place(),
                    "the inputs give no rows, and would replace the table's " + Words.count(state.rows(), "row"),
                    "check the source, or add --allow-shrink to empty the table");
        }
    }

    private Run run(Delivery delivery, boolean loads, boolean rearranges, Prospect table) {
        StringJoiner detail = new StringJoiner("; ");
        if (plan.kind() == Plan.Kind.REBUILD) {
            detail.add(plan.reason());
        }
        if (!plan.lost().isEmpty()) {
            detail.add("dropped " + Words.rowsOf(plan.lost()));
        }
        if (rearranges) {
            detail.add(LAYOUT_CHANGED);
        }
        if (!plan.renames().isEmpty()) {
            detail.add(renames());
        }
        if (!loads) {
            return attempt.run(Run.Result.REBUILT, 0, table.rows(), 0, detail.toString());
        }
        return attempt.run(
                plan.kind() == Plan.Kind.REBUILD ? Run.Result.REBUILT : Run.Result.LOADED,
                delivery.inputs().size(),
                delivery.rows().count(),
                delivery.rejects().count(),
                detail.toString());
    }

    private String renames() {
        return "renamed "
                + Words.list(plan.renames().stream()
                        .map(rename -> rename.old().name() + " to " + rename.newName())
                        .toList());
    }

    private void report(Delivery delivery, Prospect table) {
        if (!plan.lost().isEmpty()) {
            reporter.warn(
                    job.place(),
                    "the rebuild has dropped " + Words.rowsOf(plan.lost()),
                    "to have them back, load those inputs again");
        }
        new InputDoubts(job, reporter).report(delivery, plan.kept(), table.schema());
        if (delivery.rejects().count() > 0) {
            reporter.warn(
                    job.place(),
                    "rejected " + Words.count(delivery.rejects().count(), "bad row"),
                    "decant sql 'FROM " + job.table().rejects() + "' shows each with its reason");
        }
    }
}
