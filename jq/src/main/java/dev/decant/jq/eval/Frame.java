package dev.decant.jq.eval;

import static java.util.Objects.requireNonNull;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** The variables of the main program, or of one call of a function that was not inlined. */
public final class Frame {
    final @Nullable Object[] slots;
    final Session session;
    /** How many calls are waiting for this one. */
    final int depth;

    /** The frame in which this one's function was defined. */
    private final @Nullable Frame parent;
    /** The call that this frame's function ended with, for its caller to make. */
    Call.@Nullable Pending tailCall;

    public Frame(int slotCount, Session session) {
        this(slotCount, session, null, 0);
    }

    Frame(int slotCount, Session session, @Nullable Frame parent, int depth) {
        this.depth = depth;
        this.slots = new Object[slotCount];
        this.session = session;
        this.parent = parent;
    }

    public Session session() {
        return session;
    }

    public void set(int slot, @Nullable Value value) {
        slots[slot] = value;
    }

    Frame outer(int hops) {
        Frame frame = this;
        for (int hop = 0; hop < hops; hop++) {
            frame = requireNonNull(frame.parent);
        }
        return frame;
    }
}
