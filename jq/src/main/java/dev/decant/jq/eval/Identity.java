package dev.decant.jq.eval;

import dev.decant.json.Value;

/** The filter {@code .}. */
public final class Identity extends Node {
    @Override
    public Value eval(Frame frame, Value input) {
        return input;
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return sink.accept(input, trail);
    }
}
