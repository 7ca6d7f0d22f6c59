/** Brings a {@link RemoteFile} here whole, whatever the protocol; start at {@link Download} or {@link RawCache}. */
@NullMarked
package dev.decant.source.transfer;

import org.jspecify.annotations.NullMarked;
