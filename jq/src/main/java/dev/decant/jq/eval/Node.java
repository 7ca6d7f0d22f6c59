package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/**
 * A compiled filter. Each runner has a tree of its own, so a node may keep caches and scratch space.
 *
 * <p>A filter can be asked in three ways: for its first output, which is all there is to a single filter; for every
 * output; or for every output together with its path. The compiler binds operands that may have no output or several
 * to variables beforehand, so most nodes can count on exactly one value from each of theirs.
 */
public abstract class Node {
    private final boolean single;

    protected Node(boolean single) {
        this.single = single;
    }

    /** A node that has at most one output. */
    protected Node() {
        this(true);
    }

    /** Whether there is at most one output, so that {@link #eval} says it all. */
    public final boolean isSingle() {
        return single;
    }

    /** The first output, or null if there is none. */
    public abstract @Nullable Value eval(Frame frame, Value input);

    /** Pushes every output; returns false as soon as the sink does. */
    public boolean run(Frame frame, Value input, Sink sink) {
        Value output = eval(frame, input);
        return output == null || sink.accept(output);
    }

    /** As {@link #run}, with paths. A filter that is no path passes the trail on, which then fails to lead to its value. */
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return run(frame, input, output -> sink.accept(output, trail));
    }
}
