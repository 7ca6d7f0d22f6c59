package dev.decant.jq.eval;

/** A function that is called rather than inlined. Its parameters take the first slots of its frame. */
public final class Routine {
    private final boolean single;
    private Node body = new Constant(null);
    private int slotCount;

    public Routine(boolean single) {
        this.single = single;
    }

    /** Completes the routine, whose body may hold calls of it. */
    public void define(Node compiledBody, int slots) {
        body = compiledBody;
        slotCount = slots;
    }

    boolean isSingle() {
        return single;
    }

    Node body() {
        return body;
    }

    int slotCount() {
        return slotCount;
    }
}
