package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** A single filter whose output holds for a whole loop. It runs where it stands, the first time that it is needed. */
public final class Cached extends Node {
    private static final Object NO_OUTPUT = new Object();

    private final int slot;
    private final Node filter;

    public Cached(int slot, Node filter) {
        this.slot = slot;
        this.filter = filter;
    }

    /** Empties a cache, and gives its input. */
    public static Node forgetting(int slot) {
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                frame.slots[slot] = null;
                return input;
            }
        };
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        Object known = frame.slots[slot];
        if (known != null) {
            return known == NO_OUTPUT ? null : (Value) known;
        }
        Value output = filter.eval(frame, input);
        frame.slots[slot] = output == null ? NO_OUTPUT : output;
        return output;
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return filter.trace(frame, input, trail, sink);
    }
}
