package dev.decant.load;

import static java.util.stream.Collectors.toCollection;

import dev.decant.destination.Change;
import dev.decant.destination.ExposedNames;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Operation;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.load.plan.Inventory;
import dev.decant.load.plan.LoadPlan;
import dev.decant.load.plan.Settings;
import dev.decant.query.Query;
import dev.decant.report.Words;
import dev.decant.schema.ColumnNames;
import dev.decant.source.Origin;
import dev.decant.source.transfer.RawCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Loads a table from its inputs: list, compare, plan, stage, review, commit. */
final class InputLoad implements Load {
    private final Job job;
    private final Planning planning;
    private final @Nullable Query query;
    private final LoadContext context;

    InputLoad(Job job, Programs programs, LoadContext context) {
        this.job = job;

        this.query = programs.sql() == null ? null : programs.query(job.options());
        this.context = context;
        this.planning = new Planning(job, programs, query, context);
    }

    /** The names of a header, as columns would have them. */
    static Set<String> normalized(List<String> header) {
        return header.stream().map(ColumnNames::normalize).collect(toCollection(TreeSet::new));
    }

    @Override
    public boolean upgrade(Attempt attempt, SharedWork shared) throws IOException {
        // The destination gets ready while the inputs are listed, and the run that follows takes the list over.
        shared.listing(job, context, attempt, incrementsOf(attempt).extraction());
        TableState state = attempt.state();
        List<Operation.Rename> renames = ExposedNames.renamesIn(state.ledger());
        if (renames.isEmpty()) {
            return false;
        }
        shared.release();
        boolean tagged = new Settings(state.ledger().settings()).isTagged()
                && state.schema().names().contains(Change.INPUT_COLUMN);
        boolean keepsTags = tagged && !attempt.canRetagRows();
        attempt.prepare(new Change(List.of(new Operation.RenameInputs(renames, tagged && !keepsTags)), job.layout()));
        Run run = attempt.run(Run.Result.UNCHANGED, 0, 0, 0, "took credentials out of the names of inputs");
        RawCache.hideCredentials(context.project());
        attempt.forgetVersions();
        attempt.commit(ExposedNames.hide(state.ledger()), run, state.rows());
        context.reporter()
                .warn(
                        job.place(),
                        "the names of " + Words.count(renames.size(), "input")
                                + " showed what may be a credential, as in "
                                + renames.get(0).to().input()
                                + (keepsTags ? ", and the column input still does" : ", and now hide it"),
                        "if it is one, change it at its service" + (keepsTags ? ", and use --rebuild" : ""));
        return true;
    }

    @Override
    public Outcome run(Attempt attempt, SharedWork shared) throws IOException {
        return run(attempt, shared, incrementsOf(attempt));
    }

    private Increments incrementsOf(Attempt attempt) throws IOException {
        boolean continues = job.options().increment.since != null
                && !job.rebuild()
                && attempt.state().exists();
        return new Increments(job, continues ? attempt.state().ledger() : Ledger.EMPTY);
    }

    private Outcome run(Attempt attempt, SharedWork shared, Increments increments) throws IOException {
        try {
            InputListing listing = shared.listing(job, context, attempt, increments.extraction());
            increments.refuseUnfit(listing);
            TableState state = attempt.state();
            if (listing.isIdle()) {
                return attempt.leaveUnchanged(state.ledger());
            }
            Set<Origin> unfinished = listing.leaveUnfinished();
            if (listing.needs(unfinished, state.ledger())) {
                List<String> names =
                        unfinished.stream().map(Origin::name).sorted().toList();
                Run waiting = attempt.run(Run.Result.UNCHANGED, 0, 0, 0, "still being written: " + Words.list(names));
                return new Outcome(job.table(), waiting, state.rows());
            }
            Planning.Result planned = planning.plan(state, listing, true, attempt.keepsInputsApart(), Set.of());
            LoadPlan plan = planned.plan();
            if (plan.startsAnew() && increments.continues()) {
                shared.release();
                return run(attempt, shared, new Increments(job, Ledger.EMPTY));
            }
            InputScanner scanner = planned.scanner();
            Settings settings = planned.settings();

            StagedRows staged = StagedRows.none(state.ledger().inputSchema());
            Inventory found = planned.found();
            if (plan.startsAnew() || !plan.reads().stream().allMatch(LoadPlan.Read::isEmpty)) {
                Staging staging =
                        new Staging(job, query, context, attempt, plan, planned.options(), settings.isTagged());
                staged = shared.staged(staging::need, attempt, () -> staging.stage(listing, scanner, increments));
                found = scanner.rescan(staged.inputs(), planned.options().asksAboutDuplicates());
                if (planned.options().asksAboutDuplicates()) {
                    // Only now are the contents of the new inputs known. A duplicate among them stops the run.
                    planned.planner().plan(found);
                }
            }
            if (increments.follows()) {
                settings = increments.addTo(settings);
                boolean hasNews = staged.inputs().stream().anyMatch(StagedInput::hasRows);
                staged = hasNews || plan.startsAnew()
                        ? staged
                        : StagedRows.none(state.ledger().inputSchema());
            }
            InputReview review = new InputReview(job, state, plan, staged);
            review.refuseUnfit(listing);

            Settings earlier = new Settings(state.ledger().settings());
            Merge merge = null;
            if (job.rules().upserts()) {
                Set<String> headers = headersOf(staged, plan.startsAnew() ? List.of() : earlier.headers());
                settings = settings.withHeaders(headers);
                merge = staged.rows().parts().isEmpty() ? null : new Merge(job, query, attempt, plan, staged, headers);
            }
            NewRecords records = new NewRecords(
                    increments.isAlwaysNew() && !attempt.keepsInputsApart(),
                    plan,
                    staged.inputs(),
                    found,
                    merge,
                    planned.options().run(),
                    settings.reading(),
                    attempt.started());
            return new Committer(
                            job, attempt, plan, listing.notingAbsences(settings, earlier), scanner, context.reporter())
                    .commit(
                            staged,
                            merge,
                            Deletions.of(job, attempt, plan.startsAnew(), merge, listing),
                            records,
                            review);
        } finally {
            shared.release();
        }
    }

    @Override
    public List<Step> preview(TableState stored, Set<TableName> changing) throws IOException {
        TableState state = stored.with(ExposedNames.hide(stored.ledger()));
        try (InputListing listing = new InputListing(job, context, Path.of(System.getProperty("java.io.tmpdir")))) {
            listing.ask(new Increments(job, state.ledger()).extraction());
            listing.list(state.ledger());
            if (listing.isIdle()) {
                return List.of();
            }
            boolean allLocal = listing.origins().stream().allMatch(origin -> origin.kind() == Origin.Kind.FILE);
            Planning.Result planned = planning.readingFirst().plan(state, listing, allLocal, false, changing);
            LoadPlan plan = planned.plan();

            List<Step> steps = new ArrayList<>();
            if (state.exists() && plan.startsAnew()) {
                String loss = plan.lost().isEmpty() ? "" : "; it loses " + LoadedInput.describe(plan.lost());
                steps.add(new Step(Step.Action.REBUILD, "", plan.reason() + loss));
            } else if (state.exists()
                    && !planned.settings()
                            .hasLayoutOf(new Settings(state.ledger().settings()))) {
                steps.add(new Step(Step.Action.REBUILD, "", Committer.LAYOUT_CHANGED));
            }
            for (Operation.Rename rename : plan.renames()) {
                steps.add(new Step(
                        Step.Action.RENAME,
                        rename.to().name(),
                        "was " + rename.input().name()));
            }
            Map<String, LoadPlan.Read> reads = new HashMap<>();
            plan.reads().stream()
                    .filter(read -> !read.isEmpty())
                    .forEach(read -> reads.putIfAbsent(read.input().place().input(), read));
            for (Origin origin : listing.origins()) {
                boolean isKnown = planned.scanner().isKnown(origin);
                LoadPlan.Read read = reads.get(origin.name());
                if (job.options().increment.since != null) {
                    steps.add(new Step(Step.Action.FETCH, origin.name(), "for the rows that are new"));
                } else if (origin.kind() != Origin.Kind.FILE && origin.kind() != Origin.Kind.STREAM) {
                    steps.add(new Step(
                            Step.Action.FETCH, origin.name(), isKnown ? "to see whether it has changed" : "new"));
                } else if (read != null && !(allLocal && origin.fetch().isEmpty())) {
                    steps.add(new Step(Step.Action.LOAD, origin.name(), reasonToRead(read, plan, isKnown)));
                } else if (!allLocal) {
                    steps.add(new Step(Step.Action.LOAD, origin.name(), "if it has changed"));
                }
            }
            return steps;
        }
    }

    private static String reasonToRead(LoadPlan.Read read, LoadPlan plan, boolean isKnown) {
        if (plan.startsAnew()) {
            return isKnown ? "loaded again with the rest" : "new";
        }
        return switch (read.purpose()) {
            case EXTEND, RELOAD -> "grown";
            case REPLAY -> "read again, to keep the order of the merge";
            case LOAD, REVISE -> isKnown ? "changed" : "new";
        };
    }

    /** Only by the headers before it can a merge tell that jq has found a column missing. */
    private Set<String> headersOf(StagedRows staged, List<String> earlier) {
        Set<String> names = new TreeSet<>(earlier);
        if (job.hasJq()) {
            staged.inputs().stream()
                    .map(input -> input.counts().header())
                    .distinct()
                    .forEach(header -> names.addAll(normalized(header)));
        }
        return names;
    }
}
