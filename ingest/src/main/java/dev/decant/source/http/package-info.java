/** Speaks HTTP; start at {@link WebClient}. */
@NullMarked
package dev.decant.source.http;

import org.jspecify.annotations.NullMarked;
