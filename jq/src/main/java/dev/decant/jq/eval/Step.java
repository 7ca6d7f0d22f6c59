package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Access;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** A node that picks a member of its target: {@code target[key]}, or {@code target[key]?}. */
abstract class Step extends Node {
    /** Null stands for the input, which saves a call in the commonest case. */
    private final @Nullable Node target;

    private final boolean optional;

    Step(Node target, boolean optional) {
        this.target = target instanceof Identity ? null : target;
        this.optional = optional;
    }

    abstract Value key(Frame frame, Value input);

    final Value target(Frame frame, Value input) {
        return target == null ? input : requireNonNull(target.eval(frame, input));
    }

    final @Nullable Value pick(Value from, Value key) {
        return optional ? Access.find(from, key) : Access.get(from, key);
    }

    @Override
    public final boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        Value key = key(frame, input);
        if (target == null) {
            return follow(input, key, trail, sink);
        }
        return target.trace(frame, input, trail, (from, way) -> follow(from, key, way, sink));
    }

    private boolean follow(Value from, Value key, Trail trail, TrailSink sink) {
        trail.checkIndexing(from, key);
        Value member = pick(from, key);
        return member == null || sink.accept(member, trail.then(key, member));
    }
}
