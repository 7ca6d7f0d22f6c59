package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Cells;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code if condition then a else b end}. */
public final class Conditional extends Node {
    private final Node condition;
    private final Node then;
    private final Node otherwise;

    public Conditional(Node condition, Node then, Node otherwise) {
        super(then.isSingle() && otherwise.isSingle());
        this.condition = condition;
        this.then = then;
        this.otherwise = otherwise;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        return holds(frame, input) ? then.eval(frame, input) : otherwise.eval(frame, input);
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        return (holds(frame, input) ? then : otherwise).run(frame, input, sink);
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return (holds(frame, input) ? then : otherwise).trace(frame, input, trail, sink);
    }

    private boolean holds(Frame frame, Value input) {
        return Cells.holds(requireNonNull(condition.eval(frame, input)));
    }
}
