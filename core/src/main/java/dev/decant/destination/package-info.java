/** What a load needs of the place where a table lives; start at {@link Destination}. */
@NullMarked
package dev.decant.destination;

import org.jspecify.annotations.NullMarked;
