/** Works out what an input holds and opens its reader; start at {@link Readers}. */
@NullMarked
package dev.decant.format;

import org.jspecify.annotations.NullMarked;
