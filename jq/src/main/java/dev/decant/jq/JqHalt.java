package dev.decant.jq;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** A program's request, by {@code halt} or {@code halt_error}, that no more inputs be read. */
public final class JqHalt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int exitCode;
    private final transient @Nullable Value message;

    JqHalt(int exitCode, @Nullable Value message) {
        super("the program halted", null, false, false);
        this.exitCode = exitCode;
        this.message = message == null ? null : message.detach();
    }

    public int exitCode() {
        return exitCode;
    }

    /** The input of {@code halt_error}. jq prints a string bare, null not at all, and anything else as a line of JSON. */
    public @Nullable Value message() {
        return message;
    }
}
