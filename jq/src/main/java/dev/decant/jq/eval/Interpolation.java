package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Texts;
import dev.decant.json.ByteSink;
import dev.decant.json.Value;

/** A string with interpolations; as in jq, the last is computed first. */
public final class Interpolation extends Node {
    private final Node[] parts;

    public Interpolation(Node[] parts) {
        this.parts = parts;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Value[] values = new Value[parts.length];
        for (int index = parts.length - 1; index >= 0; index--) {
            values[index] = requireNonNull(parts[index].eval(frame, input));
        }
        ByteSink text = frame.session.scratch();
        for (Value value : values) {
            Texts.appendText(value, text);
        }
        return text.toJsonString();
    }
}
