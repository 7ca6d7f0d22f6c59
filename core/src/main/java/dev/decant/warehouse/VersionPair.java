package dev.decant.warehouse;

import java.io.Closeable;
import java.io.IOException;

/** Two kept versions of a table, whose files stay until this is closed. */
public record VersionPair(TableVersion from, TableVersion to, PartChanges changes, Closeable readLock)
        implements Closeable {

    @Override
    public void close() throws IOException {
        readLock.close();
    }
}
