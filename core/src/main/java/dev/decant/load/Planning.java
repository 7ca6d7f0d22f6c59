package dev.decant.load;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.load.plan.Comparison;
import dev.decant.load.plan.Inventory;
import dev.decant.load.plan.LoadPlan;
import dev.decant.load.plan.ModeRules;
import dev.decant.load.plan.PlanOptions;
import dev.decant.load.plan.Planner;
import dev.decant.load.plan.Settings;
import dev.decant.load.plan.SqlProperties;
import dev.decant.options.CommitOptions;
import dev.decant.options.TableOptions;
import dev.decant.query.Query;
import dev.decant.query.Select;
import dev.decant.report.Reporter;
import dev.decant.source.Origin;
import dev.decant.stage.JqStage;
import dev.decant.template.Variables;
import dev.decant.typing.infer.Renames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the facts that the planner needs, and finds the inputs that its plan is short of. */
final class Planning {
    /** A plan, with what it was made from. */
    record Result(
            LoadPlan plan,
            Planner planner,
            PlanOptions options,
            Settings settings,
            InputScanner scanner,
            Inventory found) {}

    private final Job job;
    private final Programs programs;
    private final @Nullable Query query;
    private final LoadContext context;
    private boolean readsFirst;

    Planning(Job job, Programs programs, @Nullable Query query, LoadContext context) {
        this.job = job;
        this.programs = programs;
        this.query = query;
        this.context = context;
    }

    /**
     * Plans a load of the listed inputs.
     *
     * @param changing the tables that a dry run takes to have changed by then
     */
    Result plan(
            TableState state, InputListing listing, boolean mayFetch, boolean keepsInputsApart, Set<TableName> changing)
            throws IOException {
        Settings earlier = new Settings(state.ledger().settings());
        Settings settings = JobSettings.of(job, programs, context);
        String sqlChange = "";
        if (job.rules().reloads() && query != null) {
            // Its rows are what its SQL gives today, as a model's are.
            try (SqlSession session = new SqlSession(job, context)) {
                SqlInputs reads = new SqlInputs(job, query, context, session);
                settings = reads.addTo(settings, true);
                sqlChange = reads.reasonToRunAgain(changing);
            }
        } else if (!job.rules().reloads() && !job.rebuild()) {
            settings = settings.following(earlier);
        }
        PlanOptions options = optionsOf(state, listing, sqlChange, keepsInputsApart);
        Planner planner = new Planner(options, settings, state);
        InputScanner scanner = new InputScanner(job, listing, state.ledger(), settings, mayFetch);

        List<LoadedInput> loaded = state.ledger().inputs();
        boolean rebuilds = planner.needsAllInputs();
        if (rebuilds) {
            listing.takeAnything();
            listing.recallDays(loaded, InputListing.Interest.ANYTHING);
            listing.fallBackOnKept(loaded);
        }
        boolean readsAll = rebuilds || readsFirst || job.options().commit.duplicates == CommitOptions.Duplicates.SKIP;
        Inventory found = scanner.scan(readsAll);
        LoadPlan plan = planner.plan(found);
        // Another edition is one whose rows must not be joined by the old ones.
        boolean mayRecall = mayFetch && !settings.changesSince(earlier).contains("--edition");
        for (int round = 0; round < 2 && mayRecall && !plan.wanted().isEmpty(); round++) {
            recall(plan, settings, listing, round == 0);
            found = scanner.scan(readsAll || plan.startsAnew());
            plan = planner.plan(found);
        }
        planner.refuseLoss(plan, scanner::isUnlisted);
        return new Result(plan, planner, options, settings, scanner, found);
    }

    /** For a dry run, which stages nothing, and so must read new inputs to find the duplicates among them. */
    Planning readingFirst() {
        Planning copy = new Planning(job, programs, query, context);
        copy.readsFirst = true;
        return copy;
    }

    /** Asks the source first, and then takes the kept downloads. */
    private void recall(LoadPlan plan, Settings settings, InputListing listing, boolean asksSource) throws IOException {
        InputListing.Interest interest =
                plan.startsAnew() ? InputListing.Interest.ANYTHING : InputListing.Interest.LOADED_CONTENT;
        List<LoadedInput> wanted = plan.wanted().stream()
                .filter(input ->
                        plan.startsAnew() || (input.current() && input.reading().equals(settings.reading())))
                .toList();
        if (asksSource) {
            listing.recallDays(wanted, interest);
            listing.fallBackOnKept(wanted);
            if (!plan.startsAnew()) {
                listing.recallFiles(wanted);
            }
        } else if (!job.rebuild()) {
            listing.recallKept(wanted, interest);
        }
    }

    private PlanOptions optionsOf(TableState state, InputListing listing, String sqlChange, boolean keepsInputsApart)
            throws IOException {
        TableOptions options = job.options();
        ModeRules rules = job.rules();
        boolean tagsDate = options.type.tag.contains(Variables.DATE);
        Comparison.Dates dates = tagsDate || job.variables().hasChosenDays()
                ? Comparison.Dates.UNLESS_SAME_FILE
                : Comparison.Dates.NEVER;
        return new PlanOptions(
                job.place(),
                rules,
                options.commit.mode != null,
                job.rebuild(),
                options.commit.allowShrink,
                options.commit.duplicates,
                listing.followsDate() ? Comparison.Dates.ALWAYS : dates,
                tagsDate && rules.keepsEveryContent(),
                options.commit.latest != null,
                sqlTraits(),
                sqlChange,
                listing.origins().stream().anyMatch(origin -> origin.kind() == Origin.Kind.STREAM),
                () -> readsInputsWhole(listing),
                keepsInputsApart,
                new Renames(options.type.rename).oldNames(),
                job.declaredTypes(),
                1
                        + state.ledger().inputs().stream()
                                .mapToLong(LoadedInput::run)
                                .max()
                                .orElse(0));
    }

    private SqlProperties sqlTraits() {
        if (query == null) {
            return SqlProperties.NONE;
        }
        Select select = query.select();
        return new SqlProperties(
                true,
                select.combinesRows(),
                TableLocation.includesWarehouse(job.options())
                        && !job.table().equals(SqlStage.INPUT)
                        && select.tables().contains(job.table()),
                select.readsBeyond(Set.of(SqlStage.INPUT))
                        || select.readsFiles(List.of())
                        || select.readsTime()
                        || select.readsDay());
    }

    /** It compiles the program, and so is asked only when an input has grown. */
    private boolean readsInputsWhole(InputListing listing) {
        try {
            JqStage jq = JqStage.of(
                    Staging.jqOf(job.options(), context), job.variables().bindings(), Reporter.SILENT);
            return jq != null
                    && jq.program(listing.origins().get(0).values().keySet()).retainsInputs();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
