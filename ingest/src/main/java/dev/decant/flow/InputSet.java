package dev.decant.flow;

import java.io.IOException;

/** Inputs in their order. A set that is handed to staging gives the same inputs at each visit. */
@FunctionalInterface
public interface InputSet {
    /** Visits each input in turn, on the calling thread. */
    void forEach(Visitor visitor) throws IOException;

    /** Takes an input that is valid until the call returns. */
    @FunctionalInterface
    interface Visitor {
        void visit(Input input) throws IOException;
    }
}
