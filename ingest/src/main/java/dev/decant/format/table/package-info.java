/** Finds the table among the rows of a text file or a sheet; start at {@link TableFinder}. */
@NullMarked
package dev.decant.format.table;

import org.jspecify.annotations.NullMarked;
