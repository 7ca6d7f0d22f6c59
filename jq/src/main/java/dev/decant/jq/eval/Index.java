package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code target[key]} for any key, a slice's bounds included. */
public final class Index extends Step {
    private final Node key;

    public Index(Node target, Node key, boolean optional) {
        super(target, optional);
        this.key = key;
    }

    @Override
    Value key(Frame frame, Value input) {
        return requireNonNull(key.eval(frame, input));
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        Value chosen = key(frame, input);
        return pick(target(frame, input), chosen);
    }
}
