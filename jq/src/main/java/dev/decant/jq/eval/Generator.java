package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** A node that may have several outputs. */
public abstract class Generator extends Node {
    protected Generator() {
        super(false);
    }

    @Override
    public abstract boolean run(Frame frame, Value input, Sink sink);

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        return Latest.first(this, frame, input);
    }
}
