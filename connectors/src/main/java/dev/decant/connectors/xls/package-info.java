/** Decrypts the workbooks of Excel 97 to 2003 with Apache POI; start at {@link PoiXlsCipher}. */
@NullMarked
package dev.decant.connectors.xls;

import org.jspecify.annotations.NullMarked;
