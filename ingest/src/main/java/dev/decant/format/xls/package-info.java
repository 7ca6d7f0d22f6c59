/** Reads the workbooks of Excel 97 to 2003; start at {@link XlsBook}. */
@NullMarked
package dev.decant.format.xls;

import org.jspecify.annotations.NullMarked;
