package dev.decant.jq.eval;

import dev.decant.json.JsonString;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** Ends a run in a way that {@code try} cannot catch: by {@code halt}, or because it would never end. */
public final class Abort extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean halt;
    private final int exitCode;
    private final transient @Nullable Value value;

    private Abort(boolean halt, int exitCode, @Nullable Value value) {
        super(null, null, false, false);
        this.halt = halt;
        this.exitCode = exitCode;
        this.value = value;
    }

    public static Abort halt(int exitCode, @Nullable Value message) {
        return new Abort(true, exitCode, message);
    }

    static Abort failure(String message) {
        return new Abort(false, 0, JsonString.of(message));
    }

    public boolean isHalt() {
        return halt;
    }

    public int exitCode() {
        return exitCode;
    }

    public @Nullable Value value() {
        return value;
    }
}
