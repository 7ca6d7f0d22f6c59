package dev.decant.jq.ops;

import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Value;

/** The range of an array or a string that a key {@code {"start": from, "end": to}} stands for. */
public record Slice(int from, int to) {
    public static final JsonString START = JsonString.of("start").intern();
    public static final JsonString END = JsonString.of("end").intern();

    static boolean isValid(JsonObject key) {
        return isBound(key, START) && isBound(key, END);
    }

    static Slice of(JsonObject key, int length) {
        if (!isValid(key)) {
            throw new RaisedError("Array/string slice indices must be integers");
        }
        int from = (int) bound(key.get(START), length, 0);
        return new Slice(from, Math.max(from, (int) Math.ceil(bound(key.get(END), length, length))));
    }

    static JsonString cut(JsonString text, JsonObject key) {
        int length = text.codePointCount();
        Slice slice = of(key, length);
        if (length == text.byteLength()) {
            return text.slice(text.start() + slice.from, text.start() + slice.to);
        }
        int start = Texts.advance(text, text.start(), slice.from);
        return text.slice(start, Texts.advance(text, start, slice.to - slice.from));
    }

    private static boolean isBound(JsonObject key, JsonString name) {
        Value bound = key.get(name);
        return bound instanceof JsonNumber || (bound == Value.NULL && key.has(name));
    }

    private static double bound(Value bound, int length, int open) {
        if (!(bound instanceof JsonNumber number) || Double.isNaN(number.doubleValue())) {
            return open;
        }
        double position = number.doubleValue();
        return Math.max(0, Math.min(length, position < 0 ? position + length : position));
    }
}
