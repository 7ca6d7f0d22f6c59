package dev.decant.jq.eval;

import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code target.name}, which remembers where the last shape of object had that name. */
public final class FieldAccess extends Step {
    private final JsonString name;
    private Keys lastKeys = Keys.EMPTY;
    private int lastPosition = -1;

    public FieldAccess(Node target, JsonString name, boolean optional) {
        super(target, optional);
        this.name = name.intern();
    }

    @Override
    Value key(Frame frame, Value input) {
        return name;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        Value from = target(frame, input);
        if (!(from instanceof JsonObject object)) {
            return pick(from, name);
        }
        if (object.keys() != lastKeys) {
            lastKeys = object.keys();
            lastPosition = lastKeys.indexOf(name);
        }
        return lastPosition < 0 ? Value.NULL : object.valueAt(lastPosition);
    }
}
