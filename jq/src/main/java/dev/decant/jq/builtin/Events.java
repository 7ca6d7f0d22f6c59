package dev.decant.jq.builtin;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Generator;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.ops.Access;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;

/** Takes a value apart into {@code [path, leaf]} and closing {@code [path]} events, and puts it together again. */
final class Events {
    private Events() {}

    static Node toStream() {
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                return emit(input, Traversals.ROOT, sink);
            }
        };
    }

    static Node fromStream(Node[] arguments) {
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                Value[] partial = {Value.NULL};
                return arguments[0].run(frame, input, event -> {
                    JsonArray path = Access.path(Access.get(event, JsonNumber.of(0)));
                    boolean leaf = ((JsonArray) event).size() == 2;
                    Value value = leaf ? Access.setPath(partial[0], path, ((JsonArray) event).valueAt(1)) : partial[0];
                    boolean complete = path.size() == (leaf ? 0 : 1);
                    partial[0] = complete ? Value.NULL : value;
                    return !complete || sink.accept(value);
                });
            }
        };
    }

    private static boolean emit(Value value, Value[] path, Sink sink) {
        if (!(value instanceof Container members) || members.isEmpty()) {
            return sink.accept(JsonArray.of(JsonArray.of(path), value));
        }
        Value[] inner = path;
        for (int index = 0; index < members.size(); index++) {
            inner = Traversals.extend(path, Access.keyAt(members, index));
            if (!emit(members.valueAt(index), inner, sink)) {
                return false;
            }
        }
        return sink.accept(JsonArray.of(JsonArray.of(inner)));
    }
}
