package dev.decant.scratch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An action that runs if the process is told to stop before this is closed. */
public final class OnExit implements AutoCloseable {
    private static final List<OnExit> PENDING = new ArrayList<>();

    private static boolean isHooked;
    private static boolean isStopping;

    private final Runnable action;

    private OnExit(Runnable action) {
        this.action = action;
    }

    /** Refuses once the process is stopping, so that nothing is begun which would not be cleaned up. */
    public static OnExit run(Runnable action) throws IOException {
        synchronized (PENDING) {
            if (!isHooked) {
                isHooked = true;
                try {
                    Runtime.getRuntime().addShutdownHook(new Thread(OnExit::runAll, "decant-exit"));
                } catch (IllegalStateException stopping) {
                    isStopping = true;
                }
            }
            if (isStopping) {
                throw new IOException("the process was told to stop");
            }
            OnExit pending = new OnExit(action);
            PENDING.add(pending);
            return pending;
        }
    }

    @Override
    public void close() {
        synchronized (PENDING) {
            PENDING.remove(this);
        }
    }

    /** The latest first, as nested blocks would end. One that fails does not keep the others from running. */
    private static void runAll() {
        OnExit latest;
        synchronized (PENDING) {
            isStopping = true;
            if (PENDING.isEmpty()) {
                return;
            }
            latest = PENDING.remove(PENDING.size() - 1);
        }
        try {
            latest.action.run();
        } finally {
            runAll();
        }
    }
}
