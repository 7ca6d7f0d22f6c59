package dev.decant.connectors.postgres;

import dev.decant.destination.Destination;
import dev.decant.destination.DestinationContext;
import dev.decant.destination.DestinationProvider;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.util.List;

/** {@code --to postgresql://USER@HOST/DATABASE}. */
public final class PostgresProvider implements DestinationProvider {
    /** For the service loader. */
    public PostgresProvider() {}

    @Override
    public String scheme() {
        return "postgresql";
    }

    @Override
    public boolean serves(String address) {
        return address.matches("(?is)postgres(ql)?://.*");
    }

    @Override
    public Destination open(String address, DestinationContext context) {
        return new Postgres(Address.parse(address, context.environment()));
    }

    private record Postgres(Address address) implements Destination {
        @Override
        public TableState peek(TableName table) {
            try (Session session = new Session(address)) {
                return PostgresTable.read(session, PostgresTable.schemaOf(session, table), table)
                        .state(session, Reporter.SILENT);
            }
        }

        @Override
        public Transaction begin(TableName table, Reporter reporter) throws IOException {
            Session session = new Session(address);
            try {
                return new PostgresTransaction(session, table, reporter);
            } catch (IOException | RuntimeException failure) {
                session.close();
                throw failure;
            }
        }

        @Override
        public void drop(TableName table, Reporter reporter) {
            try (Session session = new Session(address)) {
                String schema = PostgresTable.schemaOf(session, table);
                session.lock(
                        PostgresTable.sql(schema, table), () -> reporter.note("waiting for another run on " + table));
                PostgresTable target = PostgresTable.read(session, schema, table);
                if (target.userMade()) {
                    throw DecantException.usage(
                            address.place(),
                            "Decant did not make " + table + ", and will not drop it",
                            "use DROP TABLE");
                }
                if (!target.exists() && target.record().equals(TableRecord.NONE)) {
                    throw DecantException.usage(address.place(), "there is no table " + table, "check its name");
                }
                session.execute("DROP TABLE IF EXISTS " + target.sql() + ", " + target.rejects());
                if (session.has(TableRecord.tableIn(schema))) {
                    session.execute("DELETE FROM " + TableRecord.tableIn(schema) + " WHERE name = ?", table.name());
                }
                session.commit();
            }
        }

        @Override
        public List<Run> runs(TableName table) {
            try (Session session = new Session(address)) {
                return TableRecord.read(session, PostgresTable.schemaOf(session, table), table.name())
                        .runs();
            }
        }
    }
}
