package dev.decant.format.xls;

import org.jspecify.annotations.Nullable;

/**
 * A workbook that is only protected from changes is encrypted under a password that every program knows. The library
 * that undoes this is large, so it is found through {@code Plugins}.
 */
public interface XlsCipher {
    /** The same records in plain; null if they need another password. */
    byte @Nullable [] decrypt(byte[] records);
}
