package dev.decant.server.query;

import dev.decant.duckdb.Cancellation;
import dev.decant.error.DecantException;
import dev.decant.memory.MemoryBound;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the Query page's queries, a few at a time, and stops those that are cancelled or pass a limit. */
public final class Queries implements AutoCloseable {
    public static final Duration TIME_LIMIT = Duration.ofSeconds(60);

    private static final int AT_ONCE = 2;
    private static final long MOST_MEMORY = 2048 * MemoryBound.MIB;
    private static final long LEAST_MEMORY = 512 * MemoryBound.MIB;
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(5);
    private static final long TURN_POLL_MILLISECONDS = 25;
    private static final int CANCELS_REMEMBERED = 1000;

    private final Path project;
    private final Clock clock;
    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private final Set<WorkerProcess> busy = new HashSet<>();

    /** A cancel may overtake its query on the way here. */
    private final Set<String> cancelled = new LinkedHashSet<>();

    /** Starting a process takes longer than most queries, so one is kept. */
    private @Nullable WorkerProcess idle;

    private Instant idleSince = Instant.MIN;
    private boolean isClosed;

    public Queries(Path project, Clock clock) {
        this.project = project;
        this.clock = clock;
    }

    /** A quarter of what the server may take, within bounds. */
    public static MemoryBound memoryLimit() {
        return new MemoryBound(Math.max(
                LEAST_MEMORY, Math.min(MOST_MEMORY, MemoryBound.ofProcess().bytes() / 4)));
    }

    /** Waits for the answer, and gives its bytes. Closing the stream deletes them. */
    public InputStream answer(QueryRequest request) throws IOException {
        awaitTurn(request);
        try {
            Instant deadline = clock.instant().plus(TIME_LIMIT);
            WorkerProcess worker = take();
            try {
                Path answer = worker.answer(request, () -> {
                    refuseCancelled(request);
                    refuseLate(deadline);
                });
                return Files.newInputStream(answer, StandardOpenOption.DELETE_ON_CLOSE);
            } finally {
                giveBack(worker);
            }
        } finally {
            turns.release();
        }
    }

    public synchronized void cancel(String id) {
        cancelled.add(id);
        if (cancelled.size() > CANCELS_REMEMBERED) {
            cancelled.remove(cancelled.iterator().next());
        }
    }

    /** Starts a process while the first query is being typed. */
    public synchronized void warmUp() throws IOException {
        if (idle == null && busy.isEmpty() && !isClosed) {
            idle = new WorkerProcess(project, memoryLimit());
        }
        idleSince = clock.instant();
    }

    /** Ends the process that is kept, once nobody has wanted it for some minutes. */
    public synchronized void tick() {
        if (idle != null && (isClosed || idleSince.plus(LONGEST_IDLE).isBefore(clock.instant()))) {
            idle.close();
            idle = null;
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        busy.forEach(WorkerProcess::close);
        tick();
    }

    private void awaitTurn(QueryRequest request) throws InterruptedIOException {
        try {
            do {
                refuseCancelled(request);
            } while (!turns.tryAcquire(TURN_POLL_MILLISECONDS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the server is stopping");
        }
    }

    private synchronized void refuseCancelled(QueryRequest request) {
        if (isClosed || cancelled.contains(request.id())) {
            throw Cancellation.error();
        }
    }

    private void refuseLate(Instant deadline) {
        if (clock.instant().isAfter(deadline)) {
            throw DecantException.usage(
                    "the query was stopped after " + TIME_LIMIT.toSeconds() + " seconds",
                    "select less, or run it with decant sql, which has no limit");
        }
    }

    private synchronized WorkerProcess take() throws IOException {
        WorkerProcess kept = idle;
        idle = null;
        if (kept != null && !kept.isFit()) {
            kept.close();
            kept = null;
        }
        WorkerProcess worker = kept != null ? kept : new WorkerProcess(project, memoryLimit());
        busy.add(worker);
        return worker;
    }

    private synchronized void giveBack(WorkerProcess worker) {
        busy.remove(worker);
        if (idle == null && !isClosed && worker.isFit()) {
            idle = worker;
            idleSince = clock.instant();
        } else {
            worker.close();
        }
    }
}
