package dev.decant.flow;

import dev.decant.error.Failures;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on a worker per core, and finishes them one at a time in the order they were given. Whichever worker
 * completes the oldest task does the finishing, so results flow while the submitter waits for a slow input.
 */
public final class OrderedPool implements AutoCloseable {
    /** Only touched pages count, and jq recurses on this stack. */
    private static final long STACK_BYTES = 512L << 20;

    /** One piece of work. */
    public interface Task {
        /** The parallel part. {@code worker} is below the pool's thread count, and names the calling thread. */
        void work(int worker) throws IOException;

        /** The ordered part. */
        void finish() throws IOException;
    }

    private static final class Entry {
        final Task task;
        boolean worked;

        @Nullable
        Throwable failure;

        Entry(Task task) {
            this.task = task;
        }
    }

    private static volatile int mostThreads = Integer.MAX_VALUE;

    private final int threads;
    private final long aloneUntil;
    private final List<Thread> workers = new ArrayList<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition hasWork = lock.newCondition();
    private final Condition hasRoom = lock.newCondition();
    private final ArrayDeque<Entry> waiting = new ArrayDeque<>();
    private final ArrayDeque<Entry> unfinished = new ArrayDeque<>();
    private int idle;
    private boolean finishing;
    private boolean closed;
    private @Nullable Throwable failure;

    public OrderedPool(int threads) {
        this(threads, System.nanoTime());
    }

    /** A pool that has only one worker until a time of {@link System#nanoTime}. */
    OrderedPool(int threads, long aloneUntil) {
        this.threads = threads;
        this.aloneUntil = aloneUntil;
    }

    /** The number of workers that keeps this machine busy. */
    public static int defaultThreads() {
        return Math.min(mostThreads, Runtime.getRuntime().availableProcessors());
    }

    /** For a process that runs a task on each of its cores. */
    public static void limitDefaultThreads(int most) {
        mostThreads = most;
    }

    /** Adds a task, waiting while enough are under way. Throws the first failure, in task order, of earlier ones. */
    public void submit(Task task) throws IOException {
        lock.lock();
        try {
            awaitAtMost(2 * threads + 1);
            Entry entry = new Entry(task);
            waiting.add(entry);
            unfinished.add(entry);
            addWorkerIfNeeded();
            hasWork.signal();
        } finally {
            lock.unlock();
        }
    }

    /** Waits until every task is finished, or throws the first failure. */
    public void drain() throws IOException {
        lock.lock();
        try {
            awaitAtMost(0);
        } finally {
            lock.unlock();
        }
    }

    /** Drops the tasks that are left. None is being finished once this returns. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            hasWork.signalAll();
            while (finishing) {
                hasRoom.awaitUninterruptibly();
            }
        } finally {
            lock.unlock();
        }
    }

    private void awaitAtMost(int tasks) throws IOException {
        try {
            while (failure == null && unfinished.size() > tasks) {
                hasRoom.await();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        Failures.rethrow(failure);
    }

    private void addWorkerIfNeeded() {
        int most = System.nanoTime() - aloneUntil < 0 ? 1 : threads;
        if (idle < waiting.size() && workers.size() < most) {
            startWorker(workers.size());
        }
    }

    private void startWorker(int index) {
        Thread worker = new Thread(null, null, "decant-worker", STACK_BYTES) {
            @Override
            public void run() {
                serve(index);
            }
        };
        worker.setDaemon(true);
        workers.add(worker);
        worker.start();
    }

    private void serve(int worker) {
        for (Entry entry = take(); entry != null; entry = take()) {
            try {
                entry.task.work(worker);
            } catch (IOException | RuntimeException | Error e) {
                entry.failure = e;
            }
            finishReady(entry);
        }
    }

    private @Nullable Entry take() {
        lock.lock();
        try {
            while (!closed && waiting.isEmpty()) {
                idle++;
                hasWork.awaitUninterruptibly();
                idle--;
            }
            if (closed) {
                return null;
            }
            Entry next = waiting.remove();
            addWorkerIfNeeded();
            return next;
        } finally {
            lock.unlock();
        }
    }

    private void finishReady(Entry worked) {
        lock.lock();
        try {
            worked.worked = true;
            while (!finishing && !closed && failure == null && !unfinished.isEmpty() && unfinished.peek().worked) {
                Entry oldest = unfinished.element();
                failure = oldest.failure != null ? oldest.failure : finishUnlocked(oldest.task);
                unfinished.remove();
                hasRoom.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Throwable finishUnlocked(Task task) {
        finishing = true;
        lock.unlock();
        try {
            task.finish();
            return null;
        } catch (IOException | RuntimeException | Error e) {
            return e;
        } finally {
            lock.lock();
            finishing = false;
        }
    }
}
