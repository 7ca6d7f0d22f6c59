/** Moves records from inputs through the workers, in order; start at {@link RecordFlow}. */
@NullMarked
package dev.decant.flow;

import org.jspecify.annotations.NullMarked;
