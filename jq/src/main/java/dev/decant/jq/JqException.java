package dev.decant.jq;

import dev.decant.json.JsonString;
import dev.decant.json.Value;

/** An error that a program raised and did not catch. */
public final class JqException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Value value;

    JqException(Value value) {
        super(null, null, false, false);
        this.value = value.detach();
    }

    /** What {@code catch} would have been given. */
    public Value value() {
        return value;
    }

    /** The text of the error or, if it is no string, its JSON marked as jq marks it. */
    @Override
    public String getMessage() {
        return value instanceof JsonString ? value.toString() : "(not a string): " + value.toJson();
    }
}
