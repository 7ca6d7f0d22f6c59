package dev.decant.connectors.postgres;

import dev.decant.destination.Change;
import dev.decant.destination.Ledger;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.report.Reporter;
import dev.decant.scratch.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One run on one table: a single transaction, which holds the table's advisory lock from planning to commit. */
final class PostgresTransaction implements Transaction {
    private final Session session;
    private final PostgresTable target;
    private final TableState state;
    private final Reporter reporter;
    private final Scratch scratch;
    private @Nullable PreparedTable prepared;

    PostgresTransaction(Session session, TableName table, Reporter reporter) throws IOException {
        this.session = session;
        this.reporter = reporter;
        String schema = PostgresTable.schemaOf(session, table);
        TableRecord.createTable(session, schema);
        session.lock(PostgresTable.sql(schema, table), () -> reporter.note("waiting for another run on " + table));
        this.target = PostgresTable.read(session, schema, table);
        this.state = target.state(session, reporter);
        session.execute("SAVEPOINT planned");
        this.scratch = Scratch.create();
    }

    @Override
    public TableState state() {
        return state;
    }

    @Override
    public Path workFolder() {
        return scratch.folder();
    }

    @Override
    public PreparedTable prepare(Change change) throws IOException {
        try (PostgresEditor revision = new PostgresEditor(session, target, state, reporter)) {
            change.applyTo(revision);
            prepared = new PreparedTable(
                    PostgresTable.columnsOf(revision.fields()),
                    revision.rows(),
                    new PendingTable(session, target, revision.fields(), revision.rows(), workFolder()));
            return prepared;
        }
    }

    @Override
    public void abandon() {
        prepared = null;
        session.execute("ROLLBACK TO planned");
    }

    @Override
    public void commit(Ledger ledger, Run run) {
        recordWith(ledger)
                .after(run)
                .write(session, target.schema(), target.name().name());
        try {
            session.commit();
        } catch (DecantException failure) {
            if (failure.failure() != Failure.SERVICE || !hasLanded(run)) {
                throw failure;
            }
        }
    }

    @Override
    public void remember(Ledger ledger) {
        finishWith(recordWith(ledger));
    }

    @Override
    public void recordFailure(Run run) {
        abandon();
        finishWith(target.record().after(run));
    }

    @Override
    public void close() {
        try (scratch) {
            session.close();
        }
    }

    private void finishWith(TableRecord record) {
        record.write(session, target.schema(), target.name().name());
        session.commit();
    }

    private TableRecord recordWith(Ledger ledger) {
        return new TableRecord(
                TableRecord.FORMAT,
                PostgresTable.oidOf(session, target.sql()),
                prepared == null ? target.record().schema() : prepared.schema(),
                prepared == null ? state.rows() : prepared.rows(),
                ledger,
                target.record().runs());
    }

    /** After a lost reply, only the record knows. The lock is free once the server has settled the commit. */
    private boolean hasLanded(Run run) {
        session.close();
        try (Session again = new Session(session.address)) {
            again.execute("SET LOCAL lock_timeout = '30s'");
            again.lock(target.sql(), () -> {});
            return TableRecord.read(again, target.schema(), target.name().name())
                    .runs()
                    .contains(run);
        } catch (DecantException failure) {
            throw DecantException.service(
                    session.address.place(),
                    "the connection broke during the commit, which may have landed (" + failure.reason() + ")",
                    "run again, which skips what has; before sending a pipe again, look at decant status");
        }
    }
}
