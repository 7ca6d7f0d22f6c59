/** The functions that every program can call; start at {@link dev.decant.jq.builtin.Library}. */
@NullMarked
package dev.decant.jq.builtin;

import org.jspecify.annotations.NullMarked;
