/** Date patterns as users write them; start at {@link dev.decant.time.Strftime}. */
@NullMarked
package dev.decant.time;

import org.jspecify.annotations.NullMarked;
