package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** Reads a variable, from so many frames further out. */
public final class Load extends Node {
    private final int hops;
    private final int slot;

    public Load(int hops, int slot) {
        this.hops = hops;
        this.slot = slot;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        return (Value) (hops == 0 ? frame : frame.outer(hops)).slots[slot];
    }
}
