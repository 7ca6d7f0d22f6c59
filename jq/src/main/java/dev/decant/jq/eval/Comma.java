package dev.decant.jq.eval;

import dev.decant.json.Value;

/** {@code a, b, c}. */
public final class Comma extends Generator {
    private final Node[] parts;

    public Comma(Node[] parts) {
        this.parts = parts;
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        for (Node part : parts) {
            if (!part.run(frame, input, sink)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        for (Node part : parts) {
            if (!part.trace(frame, input, trail, sink)) {
                return false;
            }
        }
        return true;
    }
}
