package dev.decant.jq.eval;

import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** The keys followed so far in a path expression, and the value they led to. */
public final class Trail {
    private @Nullable Trail parent;
    private Value key;
    private Value end;
    private int length;

    private Trail(@Nullable Trail parent, Value key, Value end, int length) {
        this.parent = parent;
        this.key = key;
        this.end = end;
        this.length = length;
    }

    public static Trail at(Value root) {
        return new Trail(null, Value.NULL, root, 0);
    }

    public Trail then(Value nextKey, Value value) {
        return new Trail(this, nextKey, value, length + 1);
    }

    /** The path of a filter's output, which must have come from following keys. */
    public JsonArray pathOf(Value output) {
        if (!leadsTo(output)) {
            throw new RaisedError("Invalid path expression with result " + RaisedError.longer(output));
        }
        Value[] keys = new Value[length];
        for (Trail step = this; step.parent != null; step = step.parent) {
            keys[step.length - 1] = step.key;
        }
        return JsonArray.of(keys);
    }

    public boolean leadsTo(Value value) {
        return value == end || (value instanceof JsonNumber && value.compareTo(end) == 0);
    }

    void checkIndexing(Value target, Value nextKey) {
        if (!leadsTo(target)) {
            throw new RaisedError("Invalid path expression near attempt to access element " + RaisedError.brief(nextKey)
                    + " of " + RaisedError.longer(target));
        }
    }

    /** Fails unless the value, whose members are about to be visited, is the one that the trail leads to. */
    public void checkIterating(Value target) {
        if (!leadsTo(target)) {
            throw new RaisedError(
                    "Invalid path expression near attempt to iterate through " + RaisedError.longer(target));
        }
    }
}
