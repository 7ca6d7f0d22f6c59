/** Decides when tables are loaded, and loads them; start at {@link Triggers}. */
@NullMarked
package dev.decant.server.trigger;

import org.jspecify.annotations.NullMarked;
