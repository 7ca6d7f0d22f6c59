package dev.decant.source.transfer;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.retry.Backoff;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Objects;

/** Counts the failures in a row of one request, and waits longer after each. */
public final class Retries {
    /** One try at something that may fail for a while. */
    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws IOException;
    }

    private static final Backoff BACKOFF = Backoff.ofMillis(200, 25_600);
    private static final long NOTICEABLE_MILLIS = 1000;

    private final String name;
    private final int limit;
    private final Reporter reporter;
    private final Runnable onFailure;
    private int failures;

    /** The name is that of the input, and the limit is the {@code retries} option. */
    public Retries(String name, int limit, Reporter reporter) {
        this(name, limit, reporter, () -> {});
    }

    /** Also tells of each failure, so that other requests may slow down. */
    public Retries(String name, int limit, Reporter reporter, Runnable onFailure) {
        this.onFailure = onFailure;
        this.reporter = reporter;
        this.name = name;
        this.limit = limit;
    }

    /** A name that does not resolve is nearly always misspelt, and so is not tried again. */
    public static DecantException unknownHost(Place place, String way) {
        return DecantException.service(place, "cannot find the host" + way, "check its spelling, and the network");
    }

    /** Returns the first result that an attempt gives. */
    public <T> T call(Attempt<T> attempt) throws IOException {
        while (true) {
            try {
                return attempt.run();
            } catch (IOException e) {
                pauseAfter(e);
            }
        }
    }

    /** Something has arrived, so earlier failures no longer count. */
    void noteProgress() {
        failures = 0;
    }

    /** Waits until the next attempt is due, or gives up. */
    void pauseAfter(IOException failure) throws InterruptedIOException {
        onFailure.run();
        if (failures++ >= limit) {
            throw giveUp(failure);
        }
        long pause = BACKOFF.jittered(failures).toMillis();
        pause = failure instanceof TryLater later
                ? Math.max(pause, later.pause().toMillis())
                : pause;
        if (pause >= NOTICEABLE_MILLIS) {
            reporter.note(name + ": " + causeOf(failure) + "; trying again in " + pause / 1000 + " s");
        }
        Backoff.sleep(Duration.ofMillis(pause), "the next try");
    }

    private static String causeOf(IOException failure) {
        return failure instanceof SocketTimeoutException
                ? "the server stopped answering"
                : Objects.requireNonNullElse(failure.getMessage(), "the connection failed");
    }

    private DecantException giveUp(IOException failure) {
        boolean timedOut = failure instanceof SocketTimeoutException;

        return new DecantException(
                Failure.SERVICE,
                Place.of(name),
                causeOf(failure) + (failures > 1 ? " (tried " + failures + " times)" : ""),
                "try again later, or raise " + (timedOut ? "--timeout" : "--retries"),
                failure);
    }
}
