package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.json.JsonObject;
import dev.decant.json.Keys;
import dev.decant.json.Value;

/** An object literal whose keys are distinct constants, which all its results share. */
public final class FixedObject extends Node {
    private final Keys keys;
    private final Node[] members;

    public FixedObject(Keys keys, Node[] members) {
        this.keys = keys;
        this.members = members;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Value[] values = new Value[members.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = requireNonNull(members[index].eval(frame, input));
        }
        return JsonObject.of(keys, values);
    }
}
