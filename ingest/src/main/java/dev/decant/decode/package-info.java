/** Turns an input's bytes into UTF-8; start at {@link Decoder}. */
@NullMarked
package dev.decant.decode;

import org.jspecify.annotations.NullMarked;
