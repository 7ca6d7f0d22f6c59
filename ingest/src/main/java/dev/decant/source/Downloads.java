package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Failures;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fetches in the background, in the order asked. It takes a few at a time, and more while the files are small, when it
 * is the server's delay that counts, and the server does not complain.
 */
final class Downloads {
    private static final int FEWEST_AT_ONCE = 4;
    private static final int MOST_AT_ONCE = 16;
    private static final long SMALL_BYTES = 1 << 20;

    private final Map<Integer, Future<Content>> started = new HashMap<>();
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            FEWEST_AT_ONCE, FEWEST_AT_ONCE, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread thread = new Thread(task, "decant-download");
                thread.setDaemon(true);
                return thread;
            });

    /** Once a service has failed the run is lost, and further requests would only burden it or use up its quota. */
    private volatile @Nullable DecantException serviceFailure;

    private boolean hasComplained;

    void start(int index, ResolvedSource target) {
        CompletableFuture<Content> content = new CompletableFuture<>();
        started.put(index, content);
        pool.execute(() -> {
            try {
                content.complete(fetch(target, content::complete));
            } catch (IOException | RuntimeException | Error failure) {
                content.completeExceptionally(failure);
            }
        });
    }

    int atOnce() {
        return pool.getMaximumPoolSize();
    }

    /** A request has had to be repeated. */
    synchronized void slowDown() {
        hasComplained = true;
        adapt(false);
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

    private synchronized void adapt(boolean wasSmall) {
        if (wasSmall && !hasComplained) {
            pool.setMaximumPoolSize(Math.min(MOST_AT_ONCE, atOnce() + 1));
            pool.setCorePoolSize(atOnce());
        } else {
            pool.setCorePoolSize(FEWEST_AT_ONCE);
            pool.setMaximumPoolSize(FEWEST_AT_ONCE);
        }
    }

    private Content fetch(ResolvedSource target, Consumer<Content> early) throws IOException {
        DecantException earlier = serviceFailure;
        if (earlier != null) {
            throw earlier;
        }
        try {
            Content content = target.fetcher().fetchOffering(early);
            adapt(target.kind() == Origin.Kind.DOWNLOAD && content.size() < SMALL_BYTES);
            return content;
        } catch (DecantException e) {
            if (e.failure() == Failure.SERVICE) {
                serviceFailure = e;
            }
            throw e;
        }
    }
}
