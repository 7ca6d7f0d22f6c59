package dev.decant.jq.builtin;

import dev.decant.jq.eval.Collect;
import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.ops.Access;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code walk(f)}: applies a filter to everything in a value, children first. What it leaves alone is not copied. */
final class Walk extends Node {
    private final Node filter;

    Walk(Node[] arguments) {
        super(arguments[0].isSingle());
        this.filter = arguments[0];
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        return filter.eval(frame, withChildrenWalked(frame, input));
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        return filter.run(frame, withChildrenWalked(frame, input), sink);
    }

    /** An array takes all the outputs for an element, and an object the first. */
    private Value withChildrenWalked(Frame frame, Value input) {
        if (!(input instanceof Container members)) {
            return input;
        } else if (!isSingle() && input instanceof JsonArray) {
            ArrayBuilder elements = new ArrayBuilder(members.size());
            for (int index = 0; index < members.size(); index++) {
                elements.addAll(Collect.all(this, frame, members.valueAt(index)));
            }
            return elements.build();
        }
        @Nullable Value[] values = new Value[members.size()];
        boolean changed = false;
        for (int index = 0; index < values.length; index++) {
            Value member = members.valueAt(index);
            values[index] = eval(frame, member);
            changed |= values[index] != member;
        }
        return changed ? Access.refill(members, values) : input;
    }
}
