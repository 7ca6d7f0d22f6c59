/** Finds the code that talks to outside systems; see {@link Plugins}. */
@NullMarked
package dev.decant.plugin;

import org.jspecify.annotations.NullMarked;
