package dev.decant.duckdb;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread stop the work of another. It interrupts that thread, and every {@link DuckDb} that the thread opens,
 * since SQL takes no notice of Java's interrupts.
 */
public final class Cancellation {
    /** Marks the error of cancelled work. */
    private static final class Cancelled extends Exception {
        private static final long serialVersionUID = 1L;
    }

    private static final long PAUSE_MILLISECONDS = 25;

    /** The thread is interrupted only every two seconds, which leaves it time to clean up. */
    private static final int PAUSES_PER_INTERRUPT = 80;

    private static final ThreadLocal<Cancellation> CURRENT = new ThreadLocal<>();

    private final Set<DuckDb> databases = new HashSet<>();
    private @Nullable Thread worker;
    private boolean isShielded;
    private boolean isCancelled;

    /** What may be cancelled. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    /** Does the work on the calling thread. However it fails once it is cancelled, it throws {@link #error()}. */
    public <T> T run(Work<T> work) throws IOException {
        begin();
        try {
            return work.run();
        } catch (IOException | RuntimeException failure) {
            if (isCancelled()) {
                throw error();
            }
            throw failure;
        } finally {
            end();
        }
    }

    /** Returns at once. Work that has not begun never will. */
    public synchronized void cancel() {
        if (!isCancelled && worker != null) {
            Thread interrupter = new Thread(this::interruptUntilEnded, "decant-cancel");
            interrupter.setDaemon(true);
            interrupter.start();
        }
        isCancelled = true;
    }

    public synchronized boolean isCancelled() {
        return isCancelled;
    }

    /** Whether the calling thread's work has been cancelled. */
    public static boolean isRequested() {
        Cancellation current = CURRENT.get();
        return current != null && current.isCancelled();
    }

    /** Does a step that must not be cut short, such as a commit. Work that is cancelled already does not start it. */
    public static <T> T shield(Work<T> step) throws IOException {
        Cancellation current = CURRENT.get();
        boolean isOutermost = current != null && current.raiseShield();
        try {
            return step.run();
        } finally {
            if (current != null && isOutermost) {
                current.lowerShield();
            }
        }
    }

    /** What cancelled work ends with. */
    public static DecantException error() {
        return new DecantException(Failure.USAGE, Place.NOWHERE, "it was cancelled", "", new Cancelled());
    }

    public static boolean caused(DecantException error) {
        return error.getCause() instanceof Cancelled;
    }

    /** Puts a database under the calling thread's cancellation, if there is one. Opening one does so. */
    public static void adopt(DuckDb duck) {
        Cancellation current = CURRENT.get();
        if (current != null) {
            synchronized (current) {
                current.databases.add(duck);
            }
        }
    }

    private synchronized void begin() {
        if (isCancelled) {
            throw error();
        }
        worker = Thread.currentThread();
        CURRENT.set(this);
    }

    private synchronized void end() {
        worker = null;
        databases.clear();
        CURRENT.remove();
        if (isCancelled) {
            // The thread goes on to other work.
            Thread.interrupted();
        }
    }

    private synchronized boolean raiseShield() {
        if (isShielded) {
            return false;
        }
        if (isCancelled) {
            throw error();
        }
        isShielded = true;
        return true;
    }

    private synchronized void lowerShield() {
        isShielded = false;
    }

    /** Once is not enough: DuckDB forgets an interrupt between two statements, and a library may swallow one. */
    private synchronized void interruptUntilEnded() {
        try {
            for (int pauses = 0; worker != null; pauses++) {
                if (!isShielded) {
                    databases.forEach(DuckDb::interrupt);
                    if (pauses % PAUSES_PER_INTERRUPT == 0) {
                        worker.interrupt();
                    }
                }
                wait(PAUSE_MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
