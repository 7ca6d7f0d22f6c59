package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Operator;
import dev.decant.json.Value;

/** {@code left op right}; as in jq, the right side is computed first. */
public final class Binary extends Node {
    private final Operator operator;
    private final Node left;
    private final Node right;

    public Binary(Operator operator, Node left, Node right) {
        this.operator = operator;
        this.left = left;
        this.right = right;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Value second = requireNonNull(right.eval(frame, input));
        return operator.apply(requireNonNull(left.eval(frame, input)), second);
    }
}
