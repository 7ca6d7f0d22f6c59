package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** A literal or, with no value, {@code empty}. */
public final class Constant extends Node {
    private final @Nullable Value value;

    public Constant(@Nullable Value value) {
        this.value = value;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        return value;
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return value == null || sink.accept(value, trail);
    }
}
