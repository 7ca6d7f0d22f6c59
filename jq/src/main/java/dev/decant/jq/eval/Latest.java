package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** Remembers the latest output of a filter. */
public final class Latest implements Sink {
    private final boolean wantsMore;
    private @Nullable Value value;

    private Latest(boolean wantsMore) {
        this.wantsMore = wantsMore;
    }

    /** The last output, or null if there is none. */
    public static @Nullable Value last(Node node, Frame frame, Value input) {
        if (node.isSingle()) {
            return node.eval(frame, input);
        }
        Latest latest = new Latest(true);
        node.run(frame, input, latest);
        return latest.value;
    }

    static @Nullable Value first(Node node, Frame frame, Value input) {
        Latest latest = new Latest(false);
        node.run(frame, input, latest);
        return latest.value;
    }

    @Override
    public boolean accept(Value output) {
        value = output;
        return wantsMore;
    }
}
