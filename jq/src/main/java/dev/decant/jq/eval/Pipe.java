package dev.decant.jq.eval;

import dev.decant.json.Container;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code left | right}. */
public final class Pipe extends Node {
    private final Node left;
    private final Node right;

    public Pipe(Node left, Node right) {
        super(left.isSingle() && right.isSingle());
        this.left = left;
        this.right = right;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        if (!left.isSingle()) {
            return Latest.first(this, frame, input);
        }
        Value middle = left.eval(frame, input);
        return middle == null ? null : right.eval(frame, middle);
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        if (left.isSingle()) {
            Value middle = left.eval(frame, input);
            return middle == null || feed(frame, middle, sink);
        } else if (left instanceof Iterate iterate) {
            Container members = iterate.members(frame, input);
            for (int index = 0; index < members.size(); index++) {
                if (!feed(frame, members.valueAt(index), sink)) {
                    return false;
                }
            }
            return true;
        }
        return left.run(frame, input, middle -> feed(frame, middle, sink));
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return left.trace(frame, input, trail, (middle, way) -> right.trace(frame, middle, way, sink));
    }

    private boolean feed(Frame frame, Value middle, Sink sink) {
        if (!right.isSingle()) {
            return right.run(frame, middle, sink);
        }
        Value output = right.eval(frame, middle);
        return output == null || sink.accept(output);
    }
}
