/** When to ask a cloud service again; start at {@link CloudRetries}. */
@NullMarked
package dev.decant.connectors.retry;

import org.jspecify.annotations.NullMarked;
