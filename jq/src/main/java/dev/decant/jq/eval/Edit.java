package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Access;
import dev.decant.jq.ops.Cells;
import dev.decant.jq.ops.Deletion;
import dev.decant.json.Container;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Update} whose paths are known not to overlap. It rebuilds the value on the way down and up, with no paths
 * made and each container copied once. An edit gives the new value, null to delete it, or {@link #UNTOUCHED}.
 */
public abstract class Edit {
    /** No path led through the value. This differs from giving it back, which creates the keys on the way to it. */
    static final Value UNTOUCHED = JsonString.of("untouched");

    abstract @Nullable Value apply(Frame frame, Value value);

    /** The whole update. */
    public final Node toNode() {
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                Value result = apply(frame, input);
                return result == null ? Value.NULL : result == UNTOUCHED ? input : result;
            }
        };
    }

    /** The end of a path, where the value is changed. */
    public static Edit changing(Node change) {
        return new Edit() {
            @Override
            @Nullable
            Value apply(Frame frame, Value value) {
                return change.eval(frame, value);
            }
        };
    }

    /** {@code empty}. */
    public static Edit nowhere() {
        return changing(new Constant(UNTOUCHED));
    }

    /** {@code .[key]} or {@code .[key]?}, and then the rest. */
    public static Edit atKey(Node key, boolean optional, Edit rest) {
        return new Edit() {
            @Override
            Value apply(Frame frame, Value value) {
                Value chosen = requireNonNull(key.eval(frame, value));
                if (value instanceof JsonObject object && chosen instanceof JsonString name) {
                    return editMember(frame, object, name, rest);
                }
                Value old = optional ? Access.find(value, chosen) : Access.get(value, chosen);
                Value changed = old == null ? UNTOUCHED : rest.apply(frame, old);
                if (changed == null) {
                    return value == Value.NULL ? UNTOUCHED : Deletion.delete(value, chosen);
                }
                return changed == UNTOUCHED ? UNTOUCHED : Access.set(value, chosen, changed);
            }
        };
    }

    /** {@code .[]} or {@code .[]?}, and then the rest. */
    public static Edit atEach(boolean optional, Edit rest) {
        return new Edit() {
            @Override
            Value apply(Frame frame, Value value) {
                if (optional && !(value instanceof Container)) {
                    return UNTOUCHED;
                }
                Container members = Access.iterable(value);
                @Nullable Value[] values = null;
                for (int index = 0; index < members.size(); index++) {
                    Value changed = rest.apply(frame, members.valueAt(index));
                    if (changed != UNTOUCHED) {
                        values = values == null ? members.toArray() : values;
                        values[index] = changed;
                    }
                }
                return values == null ? UNTOUCHED : Access.refill(members, values);
            }
        };
    }

    /** {@code if condition then a else b end}. */
    public static Edit choosing(Node condition, Edit then, Edit otherwise) {
        return new Edit() {
            @Override
            @Nullable
            Value apply(Frame frame, Value value) {
                return (Cells.holds(requireNonNull(condition.eval(frame, value))) ? then : otherwise)
                        .apply(frame, value);
            }
        };
    }

    /** {@code source as $name | rest}, for a single source. */
    public static Edit binding(Node source, int slot, Edit rest) {
        return new Edit() {
            @Override
            @Nullable
            Value apply(Frame frame, Value value) {
                Value bound = source.eval(frame, value);
                frame.slots[slot] = bound;
                return bound == null ? UNTOUCHED : rest.apply(frame, value);
            }
        };
    }

    /** {@code a, b}, where each starts with a field of its own. */
    public static Edit inTurn(List<Edit> edits) {
        Edit[] steps = edits.toArray(new Edit[0]);
        return new Edit() {
            @Override
            Value apply(Frame frame, Value value) {
                Value result = UNTOUCHED;
                for (Edit step : steps) {
                    Value changed = requireNonNull(step.apply(frame, result == UNTOUCHED ? value : result));
                    result = changed == UNTOUCHED ? result : changed;
                }
                return result;
            }
        };
    }

    private static Value editMember(Frame frame, JsonObject object, JsonString name, Edit rest) {
        int position = object.keys().indexOf(name);
        Value changed = rest.apply(frame, position < 0 ? Value.NULL : object.valueAt(position));
        if (changed == null) {
            return position < 0 ? UNTOUCHED : object.without(name);
        } else if (changed == UNTOUCHED) {
            return UNTOUCHED;
        }
        return position < 0 ? object.with(name, changed) : object.withValueAt(position, changed);
    }
}
