/** The one bound on the process's memory, and who gets how much of it; start at {@link MemoryBound}. */
@NullMarked
package dev.decant.memory;

import org.jspecify.annotations.NullMarked;
