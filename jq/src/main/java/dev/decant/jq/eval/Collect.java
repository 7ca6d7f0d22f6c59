package dev.decant.jq.eval;

import dev.decant.json.ArrayBuilder;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;

/** {@code [a, b, c]}. */
public final class Collect extends Node {
    private static final int MOST_EXPECTED = 32;

    private final Node[] parts;
    private final boolean allSingle;
    private int expectedSize;

    public Collect(Node[] parts) {
        this.parts = parts;
        boolean single = true;
        for (Node part : parts) {
            single &= part.isSingle();
        }
        this.allSingle = single;
        this.expectedSize = parts.length;
    }

    /** The outputs of any filter, as an array. */
    public static JsonArray all(Node filter, Frame frame, Value input) {
        ArrayBuilder elements = new ArrayBuilder();
        addOutputs(filter, frame, input, elements);
        return elements.build();
    }

    @Override
    public Value eval(Frame frame, Value input) {
        if (!allSingle) {
            ArrayBuilder elements = new ArrayBuilder(expectedSize);
            for (Node part : parts) {
                addOutputs(part, frame, input, elements);
            }
            expectedSize = Math.min(MOST_EXPECTED, Math.max(expectedSize, elements.size()));
            return elements.build();
        }
        Value[] elements = new Value[parts.length];
        int size = 0;
        for (Node part : parts) {
            Value element = part.eval(frame, input);
            if (element != null) {
                elements[size++] = element;
            }
        }
        return JsonArray.of(elements).slice(0, size);
    }

    private static void addOutputs(Node filter, Frame frame, Value input, ArrayBuilder elements) {
        if (filter.isSingle()) {
            Value element = filter.eval(frame, input);
            if (element != null) {
                elements.add(element);
            }
        } else if (filter instanceof Iterate iterate) {
            elements.addAll(iterate.members(frame, input));
        } else {
            filter.run(frame, input, element -> {
                elements.add(element);
                return true;
            });
        }
    }
}
