package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code left // right}. */
public final class Alternative extends Node {
    private final Node left;
    private final Node right;

    public Alternative(Node left, Node right) {
        super(left.isSingle() && right.isSingle());
        this.left = left;
        this.right = right;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        if (!left.isSingle()) {
            return Latest.first(this, frame, input);
        }
        Value preferred = left.eval(frame, input);
        return preferred != null && preferred.isTruthy() ? preferred : right.eval(frame, input);
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        if (left.isSingle()) {
            Value preferred = left.eval(frame, input);
            return (preferred != null && preferred.isTruthy()) ? sink.accept(preferred) : right.run(frame, input, sink);
        }
        boolean[] found = {false};
        boolean more = left.run(frame, input, output -> {
            found[0] |= output.isTruthy();
            return !output.isTruthy() || sink.accept(output);
        });
        return found[0] ? more : right.run(frame, input, sink);
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        boolean[] found = {false};
        boolean more = left.trace(frame, input, trail, (output, way) -> {
            found[0] |= output.isTruthy();
            return !output.isTruthy() || sink.accept(output, way);
        });
        return found[0] ? more : right.trace(frame, input, trail, sink);
    }
}
