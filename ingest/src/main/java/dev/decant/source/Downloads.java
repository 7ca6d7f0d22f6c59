package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Failures;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Fetches in the background, a few at a time, in the order asked. */
final class Downloads {
    static final int AT_ONCE = 4;

    private final Map<Integer, Future<Content>> started = new HashMap<>();
    private final ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE, task -> {
        Thread thread = new Thread(task, "decant-download");
        thread.setDaemon(true);
        return thread;
    });

    /** Once a service has failed the run is lost, and further requests would only burden it or use up its quota. */
    private volatile @Nullable DecantException serviceFailure;

    void start(int index, Target target) {
        started.put(index, pool.submit(() -> fetch(target)));
    }

    boolean has(int index) {
        return started.containsKey(index);
    }

    Content await(int index) throws IOException {
        try {
            return Objects.requireNonNull(started.get(index)).get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for a download");
        } catch (ExecutionException e) {
            Failures.rethrow(e.getCause());
            throw new IOException(e);
        }
    }

    void stop() {
        pool.shutdownNow();
    }

    private Content fetch(Target target) throws IOException {
        DecantException earlier = serviceFailure;
        if (earlier != null) {
            throw earlier;
        }
        try {
            return target.fetcher().fetch(false);
        } catch (DecantException e) {
            if (e.failure() == Failure.SERVICE) {
                serviceFailure = e;
            }
            throw e;
        }
    }
}
