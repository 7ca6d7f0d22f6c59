/** Reads {@code sftp://} sources; start at {@link SftpConnector}. */
@NullMarked
package dev.decant.connectors.sftp;

import org.jspecify.annotations.NullMarked;
