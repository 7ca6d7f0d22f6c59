package dev.decant.jq.eval;

import dev.decant.json.ArrayBuilder;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;

/** {@code [a, b, c]}. */
public final class Collect extends Node {
    private final Node[] parts;
    private final boolean allSingle;

    public Collect(Node[] parts) {
        this.parts = parts;
        boolean single = true;
        for (Node part : parts) {
            single &= part.isSingle();
        }
        this.allSingle = single;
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
            ArrayBuilder elements = new ArrayBuilder(parts.length + 4);
            for (Node part : parts) {
                addOutputs(part, frame, input, elements);
            }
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
