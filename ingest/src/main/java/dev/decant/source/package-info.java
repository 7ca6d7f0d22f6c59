/** Finds and fetches what {@code from} names; start at {@link Sources}. */
@NullMarked
package dev.decant.source;

import org.jspecify.annotations.NullMarked;
