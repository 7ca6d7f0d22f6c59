package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code label $name | body}. */
public final class Label extends Node {
    private final Object name;
    private final Node body;

    public Label(Object name, Node body) {
        super(body.isSingle());
        this.name = name;
        this.body = body;
    }

    /** {@code break $name}, for a label so many frames further out. */
    public static Node breaking(Object name, int hops) {
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                throw new Break(name, frame.outer(hops));
            }
        };
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        try {
            return body.eval(frame, input);
        } catch (Break signal) {
            stop(signal, frame);
            return null;
        }
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        try {
            return body.run(frame, input, sink);
        } catch (Break signal) {
            stop(signal, frame);
            return true;
        }
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        try {
            return body.trace(frame, input, trail, sink);
        } catch (Break signal) {
            stop(signal, frame);
            return true;
        }
    }

    private void stop(Break signal, Frame frame) {
        if (signal.name != name || signal.frame != frame) {
            throw signal;
        }
    }

    private static final class Break extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Object name;
        private final transient Frame frame;

        Break(Object name, Frame frame) {
            super(null, null, false, false);
            this.name = name;
            this.frame = frame;
        }
    }
}
