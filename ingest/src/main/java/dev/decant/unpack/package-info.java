/** Opens archives and compressed files; start at {@link Unpacker}, or at {@link Inputs} for a command that only reads. */
@NullMarked
package dev.decant.unpack;

import org.jspecify.annotations.NullMarked;
