package dev.decant.jq.builtin;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Generator;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.eval.Trail;
import dev.decant.jq.eval.TrailSink;
import dev.decant.jq.ops.Access;
import dev.decant.json.Container;
import dev.decant.json.Value;

/** {@code ..}: the input and everything in it, parents first. */
final class Descent extends Generator {
    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        if (!sink.accept(input)) {
            return false;
        }
        if (input instanceof Container members) {
            for (int index = 0; index < members.size(); index++) {
                if (!run(frame, members.valueAt(index), sink)) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        if (!sink.accept(input, trail)) {
            return false;
        }
        if (input instanceof Container members) {
            trail.checkIterating(input);
            for (int index = 0; index < members.size(); index++) {
                Value member = members.valueAt(index);
                if (!trace(frame, member, trail.then(Access.keyAt(members, index), member), sink)) {
                    return false;
                }
            }
        }
        return true;
    }
}
