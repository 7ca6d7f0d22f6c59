package dev.decant.jq.eval;

import dev.decant.jq.ops.Access;
import dev.decant.json.Container;
import dev.decant.json.JsonString;
import dev.decant.json.Value;

/** Copies the small pieces of a value out of their record, so that {@code [inputs | .id]} keeps the ids alone. */
public final class Unpin extends Node {
    private static final int MAX_COPIED_BYTES = 256;
    private static final int MAX_COPIED_MEMBERS = 16;

    @Override
    public Value eval(Frame frame, Value input) {
        if (!(input instanceof Container members) || members.isParsed() || members.size() > MAX_COPIED_MEMBERS) {
            return copyIfSmall(input);
        }
        Value[] values = members.toArray();
        for (int index = 0; index < values.length; index++) {
            values[index] = copyIfSmall(values[index]);
        }
        return Access.refill(members, values);
    }

    private static Value copyIfSmall(Value value) {
        boolean large = value instanceof Container
                || (value instanceof JsonString text && text.byteLength() > MAX_COPIED_BYTES);
        return large ? value : value.detach();
    }
}
