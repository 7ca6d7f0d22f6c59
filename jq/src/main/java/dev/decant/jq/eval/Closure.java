package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.json.Value;

/**
 * A filter passed to a {@link Routine}, with the frame that it was written in. It gets a frame of its own
 * each time it runs, since it may be started again while it is giving outputs, as in {@code f | f}.
 */
public final class Closure {

    private final Node filter;
    private final Frame home;
    private final int slotCount;

    private Closure(Node filter, Frame home, int slotCount) {
        this.filter = filter;
        this.home = home;
        this.slotCount = slotCount;
    }

    /** Passes a filter written at the call. */
    public static Call.Argument of(Node filter, int slotCount) {
        return (caller, input) -> new Closure(filter, caller, slotCount);
    }

    /** Passes on a parameter, unwrapped, so that deep recursion builds no chain. */
    public static Call.Argument forwarding(int hops, int slot) {
        return (caller, input) -> caller.outer(hops).slots[slot];
    }

    /** Runs the parameter in a slot. */
    public static Node calling(int hops, int slot) {
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                Closure closure = closure(frame);
                return closure.filter.run(closure.frame(frame), input, sink);
            }

            @Override
            public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
                Closure closure = closure(frame);
                return closure.filter.trace(closure.frame(frame), input, trail, sink);
            }

            private Closure closure(Frame frame) {
                return (Closure) requireNonNull(frame.outer(hops).slots[slot]);
            }
        };
    }

    private Frame frame(Frame caller) {
        return new Frame(slotCount, home.session, home, caller.depth);
    }
}
