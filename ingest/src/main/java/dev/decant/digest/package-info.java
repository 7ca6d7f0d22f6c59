/** Tells contents apart as they are read; start at {@link HashedInput}. */
@NullMarked
package dev.decant.digest;

import org.jspecify.annotations.NullMarked;
