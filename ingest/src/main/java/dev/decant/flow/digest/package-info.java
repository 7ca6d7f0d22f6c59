/** Tells contents apart as they are read; start at {@link HashedInput}. */
@NullMarked
package dev.decant.flow.digest;

import org.jspecify.annotations.NullMarked;
