/** How long to wait before asking again; see {@link dev.decant.retry.Backoff}. */
@NullMarked
package dev.decant.retry;

import org.jspecify.annotations.NullMarked;
