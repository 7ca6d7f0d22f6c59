package dev.decant.jq.eval;

import dev.decant.json.ArrayBuilder;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;

/** {@code [a, b, c]}. */
public final class Collect extends Node {
    private final Node[] parts;
    private final int expectedSize;

    public Collect(Node[] parts) {
        this.parts = parts;
        int expected = 0;
        for (Node part : parts) {
            expected += part.isSingle() ? 1 : 4;
        }
        this.expectedSize = expected;
    }

    /** The outputs of any filter, as an array. */
    public static JsonArray all(Node filter, Frame frame, Value input) {
        ArrayBuilder elements = new ArrayBuilder();
        addOutputs(filter, frame, input, elements);
        return elements.build();
    }

    @Override
    public Value eval(Frame frame, Value input) {
        ArrayBuilder elements = new ArrayBuilder(expectedSize);
        for (Node part : parts) {
            if (part.isSingle()) {
                Value element = part.eval(frame, input);
                if (element != null) {
                    elements.add(element);
                }
            } else {
                addOutputs(part, frame, input, elements);
            }
        }
        return elements.build();
    }

    private static void addOutputs(Node filter, Frame frame, Value input, ArrayBuilder elements) {
        if (filter instanceof Iterate iterate) {
            elements.addAll(iterate.members(frame, input));
            return;
        }
        filter.run(frame, input, element -> {
            elements.add(element);
            return true;
        });
    }
}
