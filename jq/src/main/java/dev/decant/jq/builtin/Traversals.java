package dev.decant.jq.builtin;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.eval.Constant;
import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Generator;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.eval.Trail;
import dev.decant.jq.eval.TrailSink;
import dev.decant.jq.ops.Access;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;

/** Builtins that give or follow paths. */
final class Traversals {
    static final Value[] ROOT = {};

    private Traversals() {}

    static Node path(Node[] arguments) {
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                return arguments[0].trace(
                        frame, input, Trail.at(input), (output, way) -> sink.accept(way.pathOf(output)));
            }
        };
    }

    static Node getPath(Node[] arguments) {
        Node path = arguments[0];
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                return Access.getPath(input, requireNonNull(path.eval(frame, input)));
            }

            @Override
            public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
                JsonArray keys = Access.path(requireNonNull(path.eval(frame, input)));
                Value value = input;
                Trail way = trail;
                for (int index = 0; index < keys.size(); index++) {
                    value = Access.get(value, keys.valueAt(index));
                    way = way.then(keys.valueAt(index), value);
                }
                return sink.accept(value, trail.leadsTo(input) ? way : trail);
            }
        };
    }

    /** {@code paths}, and {@code paths(condition)}. */
    static Node paths(Node[] arguments) {
        Node condition = arguments.length == 0 ? new Constant(Value.TRUE) : arguments[0];
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                return !(input instanceof Container members) || visit(frame, members, ROOT, sink);
            }

            private boolean visit(Frame frame, Container members, Value[] above, Sink sink) {
                for (int index = 0; index < members.size(); index++) {
                    Value member = members.valueAt(index);
                    Value key = Access.keyAt(members, index);
                    if (!offer(frame, member, above, key, sink)
                            || (member instanceof Container inner && !visit(frame, inner, extend(above, key), sink))) {
                        return false;
                    }
                }
                return true;
            }

            private boolean offer(Frame frame, Value member, Value[] above, Value key, Sink sink) {
                if (condition.isSingle()) {
                    Value verdict = condition.eval(frame, member);
                    return verdict == null || !verdict.isTruthy() || sink.accept(JsonArray.of(extend(above, key)));
                }
                return condition.run(
                        frame, member, verdict -> !verdict.isTruthy() || sink.accept(JsonArray.of(extend(above, key))));
            }
        };
    }

    static Value[] extend(Value[] path, Value key) {
        Value[] longer = new Value[path.length + 1];
        for (int index = 0; index < path.length; index++) {
            longer[index] = path[index];
        }
        longer[path.length] = key;
        return longer;
    }
}
