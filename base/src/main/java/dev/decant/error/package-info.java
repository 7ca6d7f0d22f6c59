/** What went wrong, where, and what to do about it; start at {@link DecantException}. */
@NullMarked
package dev.decant.error;

import org.jspecify.annotations.NullMarked;
