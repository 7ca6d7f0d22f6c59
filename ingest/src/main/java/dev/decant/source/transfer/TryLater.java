package dev.decant.source.transfer;

import java.io.IOException;
import java.time.Duration;

/** A failure after which the server wants to be left alone for at least some time. */
public final class TryLater extends IOException {
    private static final long serialVersionUID = 1L;

    private final Duration pause;

    public TryLater(String reason, Duration pause) {
        super(reason);
        this.pause = pause;
    }

    Duration pause() {
        return pause;
    }
}
