package dev.decant.destination;

import java.io.IOException;

/** Another run has committed since this one planned. Nothing of this one has landed, so it may plan again. */
public final class Conflict extends IOException {
    private static final long serialVersionUID = 1L;

    public Conflict(TableName table) {
        super("another run has changed " + table + " meanwhile");
    }
}
