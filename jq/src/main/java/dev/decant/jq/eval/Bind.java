package dev.decant.jq.eval;

import dev.decant.json.Container;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code source as $name | body}. */
public final class Bind extends Node {
    private final Node source;
    private final int slot;
    private final Node body;

    public Bind(Node source, int slot, Node body) {
        super(source.isSingle() && body.isSingle());
        this.source = source;
        this.slot = slot;
        this.body = body;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        if (!source.isSingle()) {
            return Latest.first(this, frame, input);
        }
        Value bound = source.eval(frame, input);
        frame.slots[slot] = bound;
        return bound == null ? null : body.eval(frame, input);
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        if (source.isSingle()) {
            Value bound = source.eval(frame, input);
            return bound == null || runBody(frame, input, bound, sink);
        } else if (source instanceof Iterate iterate) {
            Container members = iterate.members(frame, input);
            for (int index = 0; index < members.size(); index++) {
                if (!runBody(frame, input, members.valueAt(index), sink)) {
                    return false;
                }
            }
            return true;
        }
        return source.run(frame, input, bound -> runBody(frame, input, bound, sink));
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return source.run(frame, input, bound -> {
            frame.slots[slot] = bound;
            return body.trace(frame, input, trail, sink);
        });
    }

    private boolean runBody(Frame frame, Value input, Value bound, Sink sink) {
        frame.slots[slot] = bound;
        if (!body.isSingle()) {
            return body.run(frame, input, sink);
        }
        Value output = body.eval(frame, input);
        return output == null || sink.accept(output);
    }
}
