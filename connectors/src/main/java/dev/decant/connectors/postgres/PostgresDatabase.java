package dev.decant.connectors.postgres;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.report.Reporter;
import dev.decant.source.database.Database;
import dev.decant.source.database.ReadRequest;
import dev.decant.source.database.Relation;
import dev.decant.source.database.Watermark;
import dev.decant.source.database.WatermarkLimit;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractWriter;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;

/** Reads tables and queries in their binary form. */
final class PostgresDatabase implements Database {
    /** The rows of an unchanged table come in the same order each time, and values are spelled the same everywhere. */
    static final String SNAPSHOT = """
            SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL synchronize_seqscans = off;
            SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL IntervalStyle = postgres""";

    private static final String RELATIONS = """
            SELECT CASE WHEN nspname = coalesce(nullif(?, ''), current_schema) THEN relname::text
                ELSE nspname || '.' || relname END, format('%I.%I', nspname, relname), relkind IN ('r', 'p')
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND relname <> '_decant_loads'
                AND nspname !~ '^pg_|^information_schema$' AND ? IN ('', nspname)
                AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
            ORDER BY 1""";

    /**
     * Any user may see these columns. A transaction that has not written yet counts too, since its {@code now()} is
     * fixed already; but Decant's own never write a time.
     */
    private static final String OPEN_TRANSACTIONS = """
            SELECT virtualxid FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'virtualxid' AND granted AND datname = current_database() AND usesysid IS NOT NULL
                AND pid <> pg_backend_pid() AND (application_name <> 'decant' OR backend_xid IS NOT NULL)
            UNION ALL SELECT transaction::text FROM pg_prepared_xacts WHERE database = current_database()""";

    private static final Duration PAUSE = Duration.ofMillis(20);
    private static final int MOST_PAUSES = 50;

    private final Address address;

    PostgresDatabase(Address address) {
        this.address = address;
    }

    @Override
    public String name() {
        return address.place().input() + (address.schema().isEmpty() ? "" : "?schema=" + address.schema());
    }

    @Override
    public List<Relation> relations() {
        try (Session session = new Session(address)) {
            return session.rows(RELATIONS, address.schema(), address.schema()).stream()
                    .map(row -> new Relation(
                            row.get(0), row.get(1), row.get(2).equals("t") ? Relation.Kind.TABLE : Relation.Kind.VIEW))
                    .toList();
        }
    }

    @Override
    public List<String> primaryKey(Relation table) {
        try (Session session = new Session(address)) {
            return session.rows("""
                            SELECT attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
                            WHERE contype = 'p' AND conrelid = ?::regclass ORDER BY array_position(conkey, attnum)""", table.sql()).stream()
                    .map(row -> row.get(0))
                    .toList();
        }
    }

    @Override
    public WatermarkLimit read(ReadRequest read, Reporter reporter) throws IOException {
        try (Session session = new Session(address)) {
            try {
                WatermarkLimit horizon = read.since() == null ? WatermarkLimit.OPEN : awaitHorizon(session, read);
                extract(session, read, reporter);
                return horizon;
            } catch (SQLException failure) {
                throw session.explain(failure);
            }
        } catch (DecantException failure) {
            boolean isStatement = failure.failure() == Failure.BAD_DATA
                    || (failure.getCause() instanceof SQLException cause && "25006".equals(cause.getSQLState()));
            throw new DecantException(
                    isStatement ? Failure.USAGE : failure.failure(),
                    read.place(),
                    failure.reason(),
                    isStatement ? "check the --query, if there is one; it can only read" : failure.remedy(),
                    failure);
        }
    }

    private void extract(Session session, ReadRequest read, Reporter reporter) throws SQLException, IOException {
        session.execute(SNAPSHOT);
        boolean isTable = read.relation().kind() == Relation.Kind.TABLE;
        if (isTable) {
            // To a snapshot that is older than a TRUNCATE or a rewrite, the table would look empty.
            session.execute("LOCK " + read.relation().sql() + " IN ACCESS SHARE MODE");
        }
        List<SourceColumn> columns = describe(session, read);
        String where = read.where("c" + (read.sinceIn(described(columns)) + 1), described(columns));
        try (ExtractWriter writer = new ExtractWriter(read.rows(), described(columns))) {
            TableCopy copy = new TableCopy(session, writer);
            if (isTable && where.isEmpty()) {
                copy.inRanges(read.relation().sql(), range -> select(columns) + from(read, columns, range));
            } else {
                copy.whole(select(columns) + from(read, columns, "") + where);
            }
            writer.finish(read.place(), reporter);
        }
        if (!read.key().isEmpty()) {
            List<SourceColumn> key =
                    read.keyIn(described(columns)).stream().map(columns::get).toList();
            try (ExtractWriter writer = new ExtractWriter(read.keys(), described(key))) {
                new TableCopy(session, writer).whole(select(key) + from(read, columns, ""));
                writer.finish(read.place(), Reporter.SILENT);
            }
        }
    }

    /**
     * Whichever transaction may still commit a row below the highest value has begun before that value was read. So
     * once those have ended, a snapshot lacks no such row. If one of them takes long, the mark stays where it is.
     */
    private static WatermarkLimit awaitHorizon(Session session, ReadRequest read) throws SQLException {
        session.execute("SET TRANSACTION READ ONLY");
        List<SourceColumn> columns = describe(session, read);
        int since = read.sinceIn(described(columns));
        ExtractColumn column = columns.get(since).column();
        String name = "c" + (since + 1);
        Watermark floor = read.floors().apply(described(columns));
        String highest;
        try (Statement statement = session.statement();
                ResultSet result = statement.executeQuery("SELECT coalesce(max(" + name + ")::text, '')"
                        + from(read, columns, "")
                        + " WHERE "
                        + (floor == null ? "true" : name + " >= " + floor.sql())
                        + (column.type().isTemporal()
                                ? " AND " + name + " <= "
                                        + Watermark.present(column.type()).sql()
                                : ""))) {
            highest = result.next() ? result.getString(1) : "";
        }
        List<List<String>> open = session.rows(OPEN_TRANSACTIONS);
        // Each transaction sees the sessions anew, and none holds a lock that another could be waiting for.
        session.commitAndGoOn();
        for (int pauses = 0; !open.isEmpty() && pauses < MOST_PAUSES; pauses++) {
            LockSupport.parkNanos(PAUSE.toNanos());
            open.retainAll(session.rows(OPEN_TRANSACTIONS));
            session.commitAndGoOn();
        }
        return open.isEmpty() ? WatermarkLimit.at(highest) : WatermarkLimit.HELD;
    }

    private static List<SourceColumn> describe(Session session, ReadRequest read) throws SQLException {
        String query = "SELECT * FROM " + read.relation().sql() + " LIMIT 0";
        if (read.relation().kind() == Relation.Kind.QUERY) {
            // The driver would run each of several statements, and a COMMIT among them would end READ ONLY.
            session.rowStream().requireOneStatement(query);
        }
        try (Statement statement = session.statement();
                ResultSet none = statement.executeQuery(query)) {
            List<SourceColumn> columns = new ArrayList<>();
            for (int number = 1; number <= none.getMetaData().getColumnCount(); number++) {
                columns.add(SourceColumn.of(none.getMetaData(), number));
            }
            return columns;
        }
    }

    private static List<ExtractColumn> described(List<SourceColumn> columns) {
        return columns.stream().map(SourceColumn::column).toList();
    }

    private static String select(List<SourceColumn> columns) {
        return "SELECT "
                + String.join(", ", columns.stream().map(SourceColumn::select).toList());
    }

    private static String from(ReadRequest read, List<SourceColumn> columns, String range) {
        StringJoiner aliases = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (int number = 1; number <= columns.size(); number++) {
            aliases.add("c" + number);
        }
        return " FROM (SELECT * FROM " + read.relation().sql() + range + ") AS source" + aliases;
    }
}
