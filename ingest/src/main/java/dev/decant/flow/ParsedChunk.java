package dev.decant.flow;

/** A chunk whose records are ordinary objects already, so that there is nothing to parse or to give back. */
public interface ParsedChunk extends Chunk, Records {
    @Override
    default Records parse() {
        return this;
    }

    @Override
    default void release() {}
}
