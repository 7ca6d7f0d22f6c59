package dev.decant.connectors.retry;

import dev.decant.retry.Backoff;
import dev.decant.source.transfer.Retries;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.function.Predicate;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** The one rule for repeating a request to a cloud service. */
public final class CloudRetries {
    public static final int MOST_TRIES = 8;
    public static final Backoff BACKOFF = Backoff.ofMillis(100, 10_000);

    private CloudRetries() {}

    /** Tries again, after growing pauses, for as long as the failures are of a kind that may pass. */
    public static <T> T call(Retries.Attempt<T> request, Predicate<Exception> mayPass) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                return request.run();
            } catch (IOException | RuntimeException failure) {
                if (tries == MOST_TRIES || !mayPass.test(failure)) {
                    throw failure;
                }
            }
            Backoff.sleep(BACKOFF.jittered(tries), "the next try");
        }
    }

    /** Whether a connection failed in a way that trying again at once will not mend. */
    public static boolean isUnreachable(@Nullable Throwable failure) {
        return failure instanceof ConnectException
                || failure instanceof UnknownHostException
                || failure instanceof NoRouteToHostException
                || failure instanceof SSLHandshakeException
                || (failure != null && "Connect timed out".equalsIgnoreCase(failure.getMessage()));
    }
}
