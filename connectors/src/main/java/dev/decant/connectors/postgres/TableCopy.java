package dev.decant.connectors.postgres;

import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.flow.OrderedPool;
import dev.decant.source.extract.ExtractWriter;
import dev.decant.source.extract.RowBuffer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies rows into an extract, in order. Several connections that share a snapshot take a large table's pages in turn. */
final class TableCopy {
    private static final int RANGE_PAGES = 512;
    private static final int LEAST_RANGES = 4;
    private static final int MOST_CONNECTIONS = 4;

    /** A range's long values lie in other pages, so it may be of any size. Past this, it waits for its turn. */
    private static final int MOST_BUFFERED = 8 << 20;

    /** Before version 14, a range of pages is found by reading them all. */
    private static final String PAGES = """
            SELECT pg_relation_size(oid) / current_setting('block_size')::int FROM pg_class
            WHERE oid = ?::regclass AND relkind = 'r' AND NOT relhassubclass
                AND current_setting('server_version_num')::int >= 140000
                AND relam = (SELECT oid FROM pg_am WHERE amname = 'heap')""";

    private final Session leader;
    private final ExtractWriter writer;
    private final AtomicLong nextRange = new AtomicLong();
    private volatile long turn;
    private volatile @Nullable Throwable failure;

    TableCopy(Session leader, ExtractWriter writer) {
        this.leader = leader;
        this.writer = writer;
    }

    void whole(String query) throws SQLException, IOException {
        copy(leader, query, 0, new RowBuffer());
    }

    /** Takes the table's query for a {@code WHERE} clause, which may be empty. */
    void inRanges(String table, UnaryOperator<String> query) throws SQLException, IOException {
        String pages = leader.value(PAGES, table);
        long ranges = pages.isEmpty() ? 0 : Long.parseLong(pages) / RANGE_PAGES;
        int connections = Math.min(MOST_CONNECTIONS, OrderedPool.defaultThreads());
        if (ranges < LEAST_RANGES || connections == 1) {
            whole(query.apply(""));
            return;
        }
        String snapshot = leader.value("SELECT pg_export_snapshot()");
        List<Thread> helpers = new ArrayList<>();
        while (helpers.size() < connections - 1) {
            Thread helper = new Thread(() -> help(table, snapshot, ranges, query), "decant-copy");
            helper.setDaemon(true);
            helper.start();
            helpers.add(helper);
        }
        work(leader, ranges, query);
        try {
            for (Thread helper : helpers) {
                helper.join();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            fail(new InterruptedIOException());
        }
        if (failure instanceof SQLException thrown) {
            throw thrown;
        }
        Failures.rethrow(failure);
    }

    private void help(String table, String snapshot, long ranges, UnaryOperator<String> query) {
        try (Session session = new Session(leader.address)) {
            session.execute(PostgresDatabase.SNAPSHOT + "; SET TRANSACTION SNAPSHOT '" + snapshot + "'");
            // To queue behind an ALTER TABLE that waits for the leader would be a deadlock that the server cannot see.
            session.execute("LOCK " + table + " IN ACCESS SHARE MODE NOWAIT");
            work(session, ranges, query);
        } catch (DecantException leftToTheOthers) {
            // It has taken no range, or has finished those that it took.
        }
    }

    private void work(Session session, long ranges, UnaryOperator<String> query) {
        RowBuffer rows = new RowBuffer();
        try {
            for (long range = nextRange.getAndIncrement();
                    range < ranges && failure == null;
                    range = nextRange.getAndIncrement()) {
                String end = range == ranges - 1 ? "" : " AND ctid < '(" + (range + 1) * RANGE_PAGES + ",0)'";
                copy(session, query.apply(" WHERE ctid >= '(" + range * RANGE_PAGES + ",0)'" + end), range, rows);
            }
        } catch (SQLException | IOException | RuntimeException | Error thrown) {
            fail(thrown);
        }
    }

    private void copy(Session session, String query, long range, RowBuffer rows) throws SQLException, IOException {
        RowStream stream = session.rowStream();
        stream.start(query, writer.columns());
        while (stream.read(rows)) {
            if (rows.size() >= (turn == range ? RowBuffer.BLOCK : MOST_BUFFERED)) {
                awaitTurn(range);
                writer.write(rows);
            }
        }
        awaitTurn(range);
        writer.write(rows);
        endTurn(range);
    }

    private synchronized void awaitTurn(long range) throws InterruptedIOException {
        try {
            while (turn != range && failure == null) {
                wait();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        if (turn != range) {
            throw new InterruptedIOException();
        }
    }

    private synchronized void endTurn(long range) {
        turn = range + 1;
        notifyAll();
    }

    private synchronized void fail(Throwable thrown) {
        failure = failure == null ? thrown : failure;
        notifyAll();
    }
}
