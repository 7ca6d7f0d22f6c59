/** Reads the tables of an HTML page as sheets; start at {@link HtmlBook}. */
@NullMarked
package dev.decant.format.html;

import org.jspecify.annotations.NullMarked;
