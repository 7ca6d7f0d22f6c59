package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.json.Value;

/** {@code foreach source as $name (start; update; extract)}. */
public final class Foreach extends Generator {
    private final Node start;
    private final Node source;
    private final int slot;
    private final Node update;
    private final Node extract;

    public Foreach(Node start, Node source, int slot, Node update, Node extract) {
        this.start = start;
        this.source = source;
        this.slot = slot;
        this.update = update;
        this.extract = extract;
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        Value[] state = {requireNonNull(start.eval(frame, input))};
        Sink extracting = next -> extract.run(frame, next, sink);
        return source.run(frame, input, item -> step(frame, state, item, extracting));
    }

    /** The source's paths carry over, so that an extract of the item itself is a path. */
    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        Value[] state = {requireNonNull(start.eval(frame, input))};
        return source.trace(
                frame,
                input,
                trail,
                (item, way) -> step(frame, state, item, next -> extract.trace(frame, next, way, sink)));
    }

    private boolean step(Frame frame, Value[] state, Value item, Sink extracting) {
        frame.slots[slot] = item;
        Value previous = state[0];
        state[0] = Value.NULL;
        return update.run(frame, previous, next -> {
            state[0] = next;
            return extracting.accept(next);
        });
    }
}
