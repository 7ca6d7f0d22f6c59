package dev.decant.jq.compile;

import dev.decant.jq.eval.Count;
import java.util.List;

/** A function that is called rather than inlined. Its body is the first part of the term that defines it. */
final class Function {
    final List<Variable> parameters;
    /** Whether the arguments are passed as values; otherwise all are passed as filters. */
    final boolean takesValues;

    Count count = Count.ONE;

    Function(List<Variable> parameters, boolean takesValues) {
        this.parameters = parameters;
        this.takesValues = takesValues;
    }
}
