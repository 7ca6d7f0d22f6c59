package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Arithmetic;
import dev.decant.json.JsonString;
import dev.decant.json.Value;

/** {@code left + right}, which leaves room after a long string so that appending to it again and again stays linear. */
public final class Addition extends Node {
    private static final int MIN_GROWN_BYTES = 1024;

    private final Node left;
    private final Node right;

    public Addition(Node left, Node right) {
        this.left = left;
        this.right = right;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Value second = requireNonNull(right.eval(frame, input));
        Value first = requireNonNull(left.eval(frame, input));
        if (first instanceof JsonString text
                && text.byteLength() >= MIN_GROWN_BYTES
                && second instanceof JsonString more) {
            return frame.session.append(text, more);
        }
        return Arithmetic.add(first, second);
    }
}
