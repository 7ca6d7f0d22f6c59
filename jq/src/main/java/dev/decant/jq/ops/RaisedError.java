package dev.decant.jq.ops;

import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;
import dev.decant.json.JsonWriter;
import dev.decant.json.Value;

/** An error that {@code try} can catch. It is control flow, so it records no stack trace. */
public final class RaisedError extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int BRIEF_BYTES = 14;
    private static final int LONGER_BYTES = 29;
    private static final String ELLIPSIS = "...";

    private final transient Value value;

    public RaisedError(Value value) {
        super(null, null, false, false);
        this.value = value;
    }

    public RaisedError(String message) {
        this(JsonString.of(message));
    }

    /** As in {@code number (1) has no keys}. */
    public static RaisedError about(Value culprit, String complaint) {
        return new RaisedError(describe(culprit) + " " + complaint);
    }

    /** As in {@code number (1) and string ("a") cannot be added}. */
    public static RaisedError about(Value left, Value right, String complaint) {
        return new RaisedError(describe(left) + " and " + describe(right) + " " + complaint);
    }

    public static String describe(Value value) {
        return value.kind().typeName() + " (" + brief(value) + ")";
    }

    /** The start of a value's JSON, as most messages show it. */
    public static String brief(Value value) {
        return truncated(value, BRIEF_BYTES);
    }

    /** The start of a value's JSON, as the messages about paths show it. */
    public static String longer(Value value) {
        return truncated(value, LONGER_BYTES);
    }

    public Value value() {
        return value;
    }

    private static String truncated(Value value, int limit) {
        ByteSink text = new ByteSink(64);
        new JsonWriter(text).write(value);
        if (text.size() > limit) {
            text.setSize(Texts.characterStart(text.bytes(), limit - ELLIPSIS.length()));
            text.append(ELLIPSIS);
        }
        return text.toString();
    }
}
