/** Cleans up after a command, however it ends; start at {@link Scratch}. */
@NullMarked
package dev.decant.scratch;

import org.jspecify.annotations.NullMarked;
