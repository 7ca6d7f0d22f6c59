package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;

/** An object literal with any keys. */
public final class ComputedObject extends Node {
    private final Node[] keysAndValues;

    public ComputedObject(Node[] keysAndValues) {
        this.keysAndValues = keysAndValues;
    }

    /** The value as the key of an object. */
    public static JsonString key(Value key) {
        if (key instanceof JsonString name) {
            return name;
        }
        throw new RaisedError("Cannot use " + RaisedError.describe(key) + " as object key");
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Value[] values = new Value[keysAndValues.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = requireNonNull(keysAndValues[index].eval(frame, input));
        }
        ObjectBuilder members = new ObjectBuilder(values.length / 2);
        for (int index = 0; index < values.length; index += 2) {
            members.put(key(values[index]), values[index + 1]);
        }
        return members.build();
    }
}
