package dev.decant.jq.eval;

import dev.decant.json.Value;

/** Takes a filter's outputs, each with the way that led to it. */
public interface TrailSink {
    /** Returns whether more are wanted. */
    boolean accept(Value output, Trail trail);
}
