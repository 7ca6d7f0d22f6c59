package dev.decant.jq.eval;

import dev.decant.json.Value;

/** Takes a filter's outputs. */
public interface Sink {
    /** Returns whether more are wanted; stopping this way costs far less than an exception. */
    boolean accept(Value output);
}
