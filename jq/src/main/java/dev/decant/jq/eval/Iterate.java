package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Access;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code target[]}, or {@code target[]?}. */
public final class Iterate extends Generator {
    private final Node target;
    private final boolean optional;

    public Iterate(Node target, boolean optional) {
        this.target = target;
        this.optional = optional;
    }

    /** What is iterated over; nodes that loop over it themselves need no sink. */
    Container members(Frame frame, Value input) {
        return membersOf(requireNonNull(target.eval(frame, input)));
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        Container members = members(frame, input);
        return members.isEmpty() ? null : members.valueAt(0);
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        Container members = members(frame, input);
        for (int index = 0; index < members.size(); index++) {
            if (!sink.accept(members.valueAt(index))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return target.trace(frame, input, trail, (from, way) -> {
            way.checkIterating(from);
            Container members = membersOf(from);
            for (int index = 0; index < members.size(); index++) {
                Value member = members.valueAt(index);
                if (!sink.accept(member, way.then(Access.keyAt(members, index), member))) {
                    return false;
                }
            }
            return true;
        });
    }

    private Container membersOf(Value value) {
        return optional && !(value instanceof Container) ? JsonArray.EMPTY : Access.iterable(value);
    }
}
