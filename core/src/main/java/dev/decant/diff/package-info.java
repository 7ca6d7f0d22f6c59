/** Compares two versions of a table; start at {@link TableDiff}. */
@NullMarked
package dev.decant.diff;

import org.jspecify.annotations.NullMarked;
