/** Describes inputs by reading all of them; start at {@link Inspector}. */
@NullMarked
package dev.decant.inspect;

import org.jspecify.annotations.NullMarked;
