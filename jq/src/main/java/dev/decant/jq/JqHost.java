package dev.decant.jq;

import dev.decant.jq.eval.Host;

/** What a running program may ask of its surroundings. By default there are no more inputs, and messages are dropped. */
public interface JqHost extends Host {
    JqHost NONE = new JqHost() {};
}
