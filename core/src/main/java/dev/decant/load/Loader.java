package dev.decant.load;

import dev.decant.destination.Conflict;
import dev.decant.destination.Destination;
import dev.decant.destination.DestinationContext;
import dev.decant.destination.DestinationProvider;
import dev.decant.destination.TableName;
import dev.decant.destination.Transaction;
import dev.decant.error.DecantException;
import dev.decant.options.CommitOptions;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TableOptions;
import dev.decant.plugin.Plugins;
import dev.decant.schema.Partitioning;
import dev.decant.stage.RejectLimit;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Runs the loads of one project. It keeps nothing between calls, and any number of threads may share it. */
public final class Loader {
    private static final String WAREHOUSE = "warehouse";
    private static final int MOST_TRIES = 10;

    private final Surroundings surroundings;

    public Loader(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    /** Refuses options that cannot work together. It reads and writes nothing. */
    public static void validate(TableOptions options) {
        CommitOptions commit = options.commit;
        if (options.isModel() && commit.mode != null && commit.mode != Mode.REPLACE) {
            throw DecantException.usage(
                    "a model is always replaced, so it cannot have --mode " + commit.mode,
                    "remove the mode, or give the table inputs");
        }
        if (commit.mode == Mode.MERGE && commit.key.isEmpty()) {
            throw DecantException.usage("--mode merge needs a key", "name the columns that identify a row with --key");
        }
        if (commit.mode != Mode.MERGE && !commit.key.isEmpty()) {
            throw DecantException.usage(
                    "--key has no effect without --mode merge",
                    "add --mode merge to upsert, or write --checks unique=" + String.join(",", commit.key));
        }
        if (commit.mode == null && !options.source.paging.isEmpty()) {
            throw DecantException.usage(
                    "--paging needs a --mode, since an API's answer changes under one name",
                    "choose replace (the latest answer), merge (the latest row for each --key) or append (every answer)");
        }
        if (options.sql.query != null && options.sql.file != null) {
            throw DecantException.usage("--sql and --sql-file are both given", "keep one of them");
        }
        if (commit.layout != null && commit.to.stream().allMatch(WAREHOUSE::equals)) {
            throw DecantException.usage(
                    "--layout has no effect on the warehouse",
                    "name a folder or a bucket with --to, or use --partition");
        }
        if (commit.partition != null) {
            Partitioning.parse(commit.partition, commit.maxPartitions);
        }
        if (commit.maxRejects != null) {
            RejectLimit.parse(commit.maxRejects);
        }
        Checks.parse(commit.checks);
    }

    /** Brings a table up to date in one commit. A failure leaves the table as it was, and goes into its history. */
    public Outcome load(Job job) throws IOException {
        Load load = loadOf(job);
        Destination destination = destinationOf(job);
        for (int tries = 1; ; tries++) {
            try {
                return attempt(job, load, destination);
            } catch (Conflict conflict) {
                if (tries == MOST_TRIES || readsPipe(job)) {
                    throw DecantException.service(
                            job.place(), conflict.getMessage() + ", and nothing was committed", "run it again");
                }
                surroundings.reporter().note(conflict.getMessage() + "; planning again");
            }
        }
    }

    /** A pipe has been read to its end, and would give no rows the second time. */
    private boolean readsPipe(Job job) {
        return job.options().source.from.stream().anyMatch(from -> from.equals("-") || isPipe(from));
    }

    private boolean isPipe(String from) {
        File file = from.startsWith("/")
                ? new File(from)
                : new File(surroundings.base().toFile(), from);
        return file.exists() && !file.isFile() && !file.isDirectory();
    }

    private Outcome attempt(Job job, Load load, Destination destination) throws IOException {
        try (Transaction transaction = destination.begin(job.table(), surroundings.reporter())) {
            Attempt attempt = new Attempt(job, transaction, surroundings);
            try {
                return load.run(attempt);
            } catch (IOException | RuntimeException failure) {
                attempt.fail(failure);
                throw failure;
            }
        }
    }

    /**
     * Says what {@link #load} would do: nothing, if the table is up to date. It downloads no input and leaves no trace.
     *
     * @param changing the tables that would have changed by then
     */
    public List<Step> preview(Job job, Set<TableName> changing) throws IOException {
        return loadOf(job).preview(destinationOf(job).peek(job.table()), changing);
    }

    private Destination destinationOf(Job job) {
        List<String> addresses = job.options().commit.to;
        if (addresses.stream().allMatch(WAREHOUSE::equals)) {
            return surroundings.warehouse();
        }
        if (addresses.size() > 1) {
            throw DecantException.usage("--to names several destinations", "keep one of them");
        }
        String address = addresses.get(0);
        StringJoiner known = new StringJoiner(", ").add(WAREHOUSE);
        for (DestinationProvider provider : Plugins.of(DestinationProvider.class)) {
            if (provider.serves(address)) {
                return provider.open(
                        address,
                        new DestinationContext(
                                job.options(),
                                job.variables(),
                                surroundings.base(),
                                surroundings.project(),
                                surroundings.environment()));
            }
            known.add(provider.scheme() + "://...");
        }
        throw DecantException.usage("--to " + address + " is not a destination", "write " + known);
    }

    private Load loadOf(Job job) throws IOException {
        validate(job.options());
        Programs programs = Programs.read(job.options(), surroundings.base());
        return job.options().isModel()
                ? new ModelLoad(job, programs, surroundings)
                : new InputLoad(job, programs, surroundings);
    }
}
