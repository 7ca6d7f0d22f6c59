/** Reads Excel workbooks; start at {@link XlsxReader}. */
@NullMarked
package dev.decant.format.xlsx;

import org.jspecify.annotations.NullMarked;
