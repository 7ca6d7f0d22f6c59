package dev.decant.connectors.retry;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedPredicate;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** The one rule for repeating a request to a cloud service. */
public final class CloudRetries {
    public static final int MOST_TRIES = 8;
    public static final int FIRST_PAUSE_MILLISECONDS = 100;

    private CloudRetries() {}

    /** Tries again, after growing pauses, for as long as the failures are of a kind that may pass. */
    public static FailsafeExecutor<Object> with(CheckedPredicate<Throwable> mayPass) {
        return Failsafe.with(RetryPolicy.builder()
                .handleIf(mayPass)
                .withBackoff(Duration.ofMillis(FIRST_PAUSE_MILLISECONDS), Duration.ofSeconds(10))
                .withJitter(0.25)
                .withMaxAttempts(MOST_TRIES)
                .build());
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
