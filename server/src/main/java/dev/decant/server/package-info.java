/** {@code decant serve}; start at {@link ProjectServer}. */
@NullMarked
package dev.decant.server;

import org.jspecify.annotations.NullMarked;
