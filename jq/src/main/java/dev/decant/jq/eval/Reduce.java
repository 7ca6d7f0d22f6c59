package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.json.Value;

/** {@code reduce source as $name (start; update)}. */
public final class Reduce extends Node {
    private final Node start;
    private final Node source;
    private final int slot;
    private final Node update;

    public Reduce(Node start, Node source, int slot, Node update) {
        this.start = start;
        this.source = source;
        this.slot = slot;
        this.update = update;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Value[] state = {requireNonNull(start.eval(frame, input))};
        source.run(frame, input, item -> {
            frame.slots[slot] = item;
            Value next = update.isSingle() ? update.eval(frame, state[0]) : Latest.last(update, frame, state[0]);
            state[0] = next == null ? Value.NULL : next;
            return true;
        });
        return state[0];
    }
}
