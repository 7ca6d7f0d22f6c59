package dev.decant.retry;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Pauses that double after each try, up to a longest one. */
public record Backoff(Duration first, Duration longest) {
    /** More would overflow, and every longest pause is reached well before. */
    private static final int MOST_DOUBLINGS = 30;

    public static Backoff ofMillis(long first, long longest) {
        return new Backoff(Duration.ofMillis(first), Duration.ofMillis(longest));
    }

    /** The pause after so many tries, counted from 1. */
    public Duration after(int tries) {
        Duration doubled = first.multipliedBy(1L << Math.min(tries - 1, MOST_DOUBLINGS));
        return doubled.compareTo(longest) < 0 ? doubled : longest;
    }

    /** As {@link #after}, and up to a quarter more, so that requests which failed together do not return together. */
    public Duration jittered(int tries) {
        long millis = after(tries).toMillis();
        return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 4 + 1));
    }

    /** Sleeps. An interruption ends it, with a message that names what was awaited. */
    public static void sleep(Duration pause, String awaited) throws InterruptedIOException {
        try {
            Thread.sleep(pause.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + awaited);
        }
    }
}
