/** Reads {@code sftp://} sources; start at {@link SftpConnector}. */
@NullMarked
package dev.decant.sftp;

import org.jspecify.annotations.NullMarked;
