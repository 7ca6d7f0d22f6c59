package dev.decant.load;

import dev.decant.destination.Conflict;
import dev.decant.destination.Destination;
import dev.decant.destination.TableName;
import dev.decant.destination.Transaction;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.load.increment.IncrementRules;
import dev.decant.options.CommitOptions;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TableOptions;
import dev.decant.schema.Partitioning;
import dev.decant.stage.RejectLimit;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Runs the loads of one project. It keeps nothing between calls, and any number of threads may share it. */
public final class Loader {
    private static final int MOST_TRIES = 10;

    private final LoadContext context;

    private final Set<TableName> declared;

    public Loader(LoadContext context) {
        this(context, Set.of());
    }

    /** A name such as {@code shop.*} leaves out the tables that are declared by their own names. */
    public Loader(LoadContext context, Set<TableName> declared) {
        this.context = context;
        this.declared = declared;
    }

    /** Refuses options that cannot work together. It reads and writes nothing. */
    public static void validate(TableOptions options) {
        CommitOptions commit = options.commit;
        if (options.isModel() && commit.mode != null && commit.mode != Mode.REPLACE) {
            throw DecantException.usage(
                    "a model is always replaced, so it cannot have --mode " + commit.mode,
                    "remove the mode, or give the table inputs");
        }
        if (commit.mode == Mode.MERGE && commit.key.isEmpty() && !MergeDefaults.mayFindKey(options)) {
            throw DecantException.usage("--mode merge needs a key", "name the columns that identify a row with --key");
        }
        if (commit.mode != Mode.MERGE && !commit.key.isEmpty()) {
            throw DecantException.usage(
                    "--key has no effect without --mode merge",
                    "add --mode merge to upsert, or write --checks unique=" + String.join(",", commit.key));
        }
        if (commit.mode != Mode.MERGE && commit.latest != null) {
            throw DecantException.usage(
                    "--latest has no effect without --mode merge", "add --mode merge and its --key");
        }
        if (commit.mode == null && !options.source.paging.isEmpty()) {
            throw DecantException.usage(
                    "--paging needs a --mode, since an API's answer changes under one name",
                    "choose replace (the latest answer), merge (the latest row for each --key) or append (every answer)");
        }
        if (options.sql.each != null && options.source.from.isEmpty()) {
            throw DecantException.usage(
                    "--each-sql repeats a source, and there is none", "name one, as in /orders/${id}/items");
        }
        if (options.sql.incremental != null && !options.isModel()) {
            throw DecantException.usage(
                    "--incremental is for models, and this table has inputs",
                    "remove it: a load takes only new inputs anyway, and --since only new rows");
        }
        if (options.sql.query != null && options.sql.file != null) {
            throw DecantException.usage("--sql and --sql-file are both given", "keep one of them");
        }
        if (commit.layout != null && commit.to.stream().allMatch(TableLocation.WAREHOUSE::equals)) {
            throw DecantException.usage(
                    "--layout has no effect on the warehouse",
                    "name a folder or a bucket with --to, or use --partition");
        }
        if (commit.keepVersions != null && commit.keepVersions < 1) {
            throw DecantException.usage(
                    "--keep-versions counts the present version, so it cannot be " + commit.keepVersions,
                    "write 1 to keep no earlier version");
        }
        if (commit.partition != null) {
            Partitioning.parse(commit.partition, commit.maxPartitions);
        }
        if (commit.maxRejects != null) {
            RejectLimit.parse(commit.maxRejects);
        }
        Checks.parse(commit.checks);
        IncrementRules.validate(options);
    }

    /**
     * Brings a table up to date, in one commit at each destination. A failure leaves the table as it was there, goes
     * into its history, and holds no other destination back.
     */
    public Outcome load(Job given) throws IOException {
        validate(given.options());
        // A project's variable may send its tables elsewhere for one run.
        if (given.options().commit.keepVersions != null
                && !given.isDeclared()
                && !TableLocation.includesWarehouse(given.options())) {
            throw DecantException.usage(
                    "--keep-versions has no effect outside the warehouse", "remove it, or add --to warehouse");
        }
        if (given.table().isWildcard()) {
            return TableGroupLoad.load(given, Members.of(given, context, declared), this, context.reporter());
        }
        Job job = MergeDefaults.apply(EachRows.bind(given, context), context);
        Load load = loadOf(job);
        List<TableLocation> sites = TableLocation.allOf(job, context);
        boolean several = sites.size() > 1;
        if (several && losesPipe(job)) {
            throw DecantException.usage(
                    "a pipe and a source that uses the date cannot go to several destinations together",
                    "load them one at a time");
        }
        // Each destination has an increment of its own.
        boolean shares = several && job.options().increment.since == null;
        try (SharedWork shared = new SharedWork(shares || (!sites.get(0).isWarehouse() && readsPipe(job)), shares)) {
            return several
                    ? loadEach(job, load, sites, shared)
                    : loadAt(job, load, sites.get(0).destination(), shared);
        }
    }

    /** Loads a job at a destination that its options do not name. */
    Outcome loadInto(Destination destination, Job job) throws IOException {
        try (SharedWork shared = new SharedWork(false, false)) {
            return loadAt(job, loadOf(job), destination, shared);
        }
    }

    private Outcome loadEach(Job job, Load load, List<TableLocation> sites, SharedWork shared) {
        List<Outcome> outcomes = new ArrayList<>();
        List<DecantException> failures = new ArrayList<>();
        StringJoiner standing = new StringJoiner(", ", " (", ")");
        for (TableLocation site : sites) {
            try {
                outcomes.add(loadAt(job, load, site.destination(), shared));
                standing.add("up to date at " + site.label());
            } catch (IOException | RuntimeException failure) {
                failures.add(Failures.explain(failure));
                standing.add("failed at " + site.label());
            }
        }
        if (failures.isEmpty()) {
            return outcomes.stream().filter(Outcome::changed).findFirst().orElse(outcomes.get(0));
        }
        DecantException first = failures.get(0);
        failures.stream()
                .filter(other -> !other.reason().equals(first.reason()))
                .forEach(other -> context.reporter().warn(other.place(), other.reason(), other.remedy()));
        throw new DecantException(first.failure(), first.place(), first.reason() + standing, first.remedy(), first);
    }

    private Outcome loadAt(Job job, Load load, Destination destination, SharedWork shared) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                Outcome outcome = attempt(job, load, destination, shared);
                keepHistory(job, destination);
                return outcome;
            } catch (Conflict conflict) {
                if (tries == MOST_TRIES || losesPipe(job)) {
                    throw DecantException.service(
                            job.place(), conflict.getMessage() + ", and nothing was committed", "run it again");
                }
                context.reporter().note(conflict.getMessage() + "; planning again");
            }
        }
    }

    private void keepHistory(Job job, Destination destination) throws IOException {
        if (job.options().increment.history) {
            try (Transaction transaction = destination.begin(job.table(), context.reporter())) {
                new History(job, destination, context).catchUp(new Attempt(job, transaction, context));
            }
        }
    }

    /** Sources that use the date are listed anew for each attempt, when a pipe would have no rows left to give. */
    private boolean losesPipe(Job job) {
        return readsPipe(job) && new InputListing(job, context, context.project()).followsDate();
    }

    private boolean readsPipe(Job job) {
        return job.options().source.from.stream().anyMatch(from -> from.equals("-") || isPipe(from));
    }

    private boolean isPipe(String from) {
        File file =
                from.startsWith("/") ? new File(from) : new File(context.base().toFile(), from);
        return file.exists() && !file.isFile() && !file.isDirectory();
    }

    private Outcome attempt(Job job, Load load, Destination destination, SharedWork shared) throws IOException {
        try (Transaction transaction = destination.begin(job.table(), context.reporter())) {
            Attempt attempt = new Attempt(job, transaction, context);
            try {
                if (job.options().increment.history) {
                    new History(job, destination, context).catchUp(attempt);
                }
                if (!load.upgrade(attempt, shared)) {
                    return load.run(attempt, shared);
                }
            } catch (IOException | RuntimeException failure) {
                attempt.fail(failure);
                throw failure;
            }
        }
        return attempt(job, load, destination, shared);
    }

    /**
     * Says what {@link #load} would do: nothing, if the table is up to date. It downloads no input and leaves no trace.
     *
     * @param changing the tables that would have changed by then
     */
    public List<Step> preview(Job given, Set<TableName> changing) throws IOException {
        validate(given.options());
        if (given.options().sql.each != null) {
            return List.of(new Step(Step.Action.FETCH, "", "for each row that --each-sql then gives"));
        }
        List<Step> steps = new ArrayList<>();
        if (given.table().isWildcard()) {
            for (Job member : Members.of(given, context, declared)) {
                steps.addAll(preview(member, changing));
            }
            return steps;
        }
        Job job = MergeDefaults.apply(given, context);
        Load load = loadOf(job);
        List<TableLocation> sites = TableLocation.allOf(job, context);
        for (TableLocation site : sites) {
            String where = sites.size() == 1 ? "" : " (at " + site.label() + ")";
            for (Step step : load.preview(site.destination().peek(job.table()), changing)) {
                steps.add(new Step(step.action(), step.input(), step.reason() + where));
            }
        }
        return steps;
    }

    private Load loadOf(Job job) throws IOException {
        Programs programs = Programs.read(job.options(), context.base());
        return job.options().isModel() ? new ModelLoad(job, programs, context) : new InputLoad(job, programs, context);
    }
}
