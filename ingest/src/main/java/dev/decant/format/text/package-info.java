/** Reads CSV, W3C logs and plain lines, over bytes; start at {@link TextReaders}. */
@NullMarked
package dev.decant.format.text;

import org.jspecify.annotations.NullMarked;
