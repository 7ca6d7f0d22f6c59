package dev.decant.cli.sources;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Transactions that overlap, commit out of order or roll back, on the tables orders and events, until it is closed. */
final class BusyWriters implements AutoCloseable {
    private static final int WRITERS = 3;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> writers = new ArrayList<>();
    private final AtomicInteger lastId = new AtomicInteger(10);
    private final String now;
    private volatile boolean stops;

    /** Takes the database's SQL for its clock. */
    BusyWriters(Callable<Connection> database, String now, long seed) {
        this.now = now;
        for (int writer = 0; writer < WRITERS; writer++) {
            int own = writer;
            writers.add(threads.submit(() -> {
                try (Connection connection = database.call()) {
                    write(connection, own, new Random(seed + own));
                }
                return null;
            }));
        }
    }

    @Override
    public void close() throws ExecutionException {
        stops = true;
        threads.shutdown();
        for (Future<?> writer : writers) {
            try {
                writer.get();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private void write(Connection connection, int writer, Random random) throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            while (!stops) {
                // Each writer has ids of its own, so that none waits for another's rows.
                int turn = lastId.incrementAndGet();
                String time = random.nextInt(50) == 0 ? "NULL" : now;
                statement.execute("INSERT INTO orders VALUES (" + (turn * WRITERS + writer) + ", 'new', " + time + ")");
                statement.execute("INSERT INTO events (turn) VALUES (" + turn + ")");
                statement.execute("UPDATE orders SET state = 's" + turn + "', changed = " + now + " WHERE id = "
                        + ((turn - random.nextInt(random.nextBoolean() ? 9 : turn)) * WRITERS + writer));
                statement.execute("DELETE FROM orders WHERE id = " + (random.nextInt(turn) * WRITERS + writer));
                // Some outlast a whole load.
                LockSupport.parkNanos(random.nextInt(random.nextInt(60) == 0 ? 1_500_000_000 : 10_000_000));
                if (random.nextInt(10) == 0) {
                    connection.rollback();
                } else {
                    connection.commit();
                }
                LockSupport.parkNanos(random.nextInt(10_000_000));
            }
        }
    }
}
