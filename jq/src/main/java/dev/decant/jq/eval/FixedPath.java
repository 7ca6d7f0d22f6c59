package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.json.Route;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code target.a.b[0]}: several constant keys, which on parsed JSON take one step. */
public final class FixedPath extends Node {
    private final Node target;
    private final Route route;
    private final Node steps;

    /** {@code steps} follows the same keys one at a time, from its input. */
    public FixedPath(Node target, Route route, Node steps) {
        this.target = target;
        this.route = route;
        this.steps = steps;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        Value from = requireNonNull(target.eval(frame, input));
        Value found = route.follow(from);
        return found != null ? found : steps.eval(frame, from);
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return target.trace(frame, input, trail, (from, way) -> steps.trace(frame, from, way, sink));
    }
}
