/** Writes results to standard output or a file; start at {@link Output}. */
@NullMarked
package dev.decant.output;

import org.jspecify.annotations.NullMarked;
