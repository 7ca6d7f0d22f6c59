package dev.decant.load;

import dev.decant.destination.Change;
import dev.decant.destination.Ledger;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.Run;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.destination.VersionedTransaction;
import dev.decant.duckdb.Cancellation;
import dev.decant.error.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** One run of a job within its transaction, and the three ways in which it can end. */
final class Attempt {
    private final Job job;
    private final Transaction transaction;
    private final LoadContext context;
    private final Instant started = Instant.now();

    Attempt(Job job, Transaction transaction, LoadContext context) {
        this.job = job;
        this.transaction = transaction;
        this.context = context;
    }

    Instant started() {
        return started;
    }

    TableState state() throws IOException {
        return transaction.state();
    }

    /** A new folder that lasts as long as the run. */
    Path folder(String name) throws IOException {
        return Files.createDirectories(transaction.workFolder().resolve(name));
    }

    boolean keepsInputsApart() {
        return transaction.keepsInputsApart();
    }

    boolean canRetagRows() {
        return transaction.canRetagRows();
    }

    boolean isInWarehouse() {
        return transaction instanceof VersionedTransaction;
    }

    /** How many versions the table will keep after this run; only the present one, outside the warehouse. */
    int versionsToKeep() throws IOException {
        if (!(transaction instanceof VersionedTransaction versioned)) {
            return 1;
        }
        Integer given = job.options().commit.keepVersions;
        if (given != null) {
            return given;
        }
        // A flag holds for later loads too, but a project file says all that there is to say.
        return job.isDeclared() ? VersionedTransaction.DEFAULT_VERSIONS : versioned.versionsToKeep();
    }

    /** See {@link VersionedTransaction#undone}. */
    List<Ledger> undone() throws IOException {
        return transaction instanceof VersionedTransaction versioned ? versioned.undone() : List.of();
    }

    /** Makes the coming commit delete the earlier versions. */
    void forgetVersions() {
        if (transaction instanceof VersionedTransaction versioned) {
            versioned.forgetVersions();
        }
    }

    SqlSession session() {
        return new SqlSession(job, context);
    }

    /** Works out the table as a change would leave it. */
    PreparedTable prepare(Change change) throws IOException {
        return transaction.prepare(change);
    }

    /** Holds a prepared table to the checks. */
    void verify(PreparedTable table) throws IOException {
        try (SqlSession session = session()) {
            Checks.parse(job.options().commit.checks).verify(job.table(), table, session, transaction.workFolder());
        }
    }

    /** Runs the checks on the table as it is. */
    void check() throws IOException {
        verify(prepare(Change.none(job.layout())));
        transaction.abandon();
    }

    /** Gives at least these columns of the table as it is, in local files. */
    StoredTable fetch(Set<String> columns) throws IOException {
        StoredTable table = prepare(Change.none(job.layout())).contents().fetch(columns);
        transaction.abandon();
        return table;
    }

    /** Commits what was prepared, if anything was. */
    Outcome commit(Ledger ledger, Run run, long tableRows) throws IOException {
        return Cancellation.shield(() -> {
            applyVersionsToKeep();
            transaction.commit(ledger, run);
            return new Outcome(job.table(), run, tableRows);
        });
    }

    /** Ends a run that found nothing to do. */
    Outcome leaveUnchanged(Ledger ledger) throws IOException {
        TableState state = state();
        Run run = run(Run.Result.UNCHANGED, 0, 0, 0, "");
        if (state.lastRunFailed()) {
            return commit(ledger, run, state.rows());
        }
        applyVersionsToKeep();
        if (!ledger.equals(state.ledger())) {
            transaction.remember(ledger);
        }
        return new Outcome(job.table(), run, state.rows());
    }

    /** A run that was cancelled has not failed, and leaves no trace. */
    void fail(Exception failure) {
        if (Cancellation.isRequested()) {
            return;
        }
        try {
            String message = Failures.explain(failure).getMessage();
            transaction.recordFailure(run(Run.Result.FAILED, 0, 0, 0, String.valueOf(message)));
        } catch (IOException | RuntimeException alsoFailed) {
            if (!alsoFailed.equals(failure)) {
                failure.addSuppressed(alsoFailed);
            }
        }
    }

    Run run(Run.Result result, int inputs, long rows, long rejected, String detail) {
        return new Run(
                started,
                Duration.between(started, Instant.now()),
                job.options().isModel() ? "model" : job.rules().mode().toString(),
                result,
                inputs,
                rows,
                rejected,
                job.variables().secrets().redact(detail));
    }

    private void applyVersionsToKeep() throws IOException {
        if (transaction instanceof VersionedTransaction versioned) {
            versioned.keepVersions(versionsToKeep());
        }
    }
}
