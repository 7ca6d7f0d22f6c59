package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** The world outside a running program. */
public interface Host {
    /** The value for {@code input} and {@code inputs}, or null at the end. It must stay valid for the whole run. */
    default @Nullable Value nextInput() {
        return null;
    }

    /** The name of the current input, if it has one. */
    default @Nullable String inputFilename() {
        return null;
    }

    /** How many lines of the current input have been read. */
    default long inputLineNumber() {
        return 0;
    }

    /** Takes the value that {@code debug} was given; jq prints {@code ["DEBUG:",value]} and a newline. */
    default void debug(Value value) {}

    /** Takes the value that {@code stderr} was given; jq prints a string bare, anything else as JSON, and no newline. */
    default void stderr(Value value) {}
}
