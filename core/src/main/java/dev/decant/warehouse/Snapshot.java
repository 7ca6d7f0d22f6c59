package dev.decant.warehouse;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The warehouse as of one commit. Its files stay until it is closed, whatever is loaded or dropped meanwhile. */
public final class Snapshot implements Closeable {
    private final Folders folders;
    private final List<StoredTable> tables;
    private final Closeable hold;
    private boolean closed;

    Snapshot(Folders folders, List<StoredTable> tables, Closeable hold) {
        this.folders = folders;
        this.tables = List.copyOf(tables);
        this.hold = hold;
    }

    /** Every table that has columns, rejects included, by name. */
    public List<StoredTable> tables() {
        return tables;
    }

    public Optional<StoredTable> table(TableName name) {
        return tables.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    /**
     * How a table differs from what an earlier commit left; empty unless that is one of its kept versions. The files of
     * both stay until this is closed.
     *
     * @param commit the {@link StoredTable#version()} that the table had then
     */
    public Optional<PartChanges> changesSince(TableName name, long commit) throws IOException {
        StoredTable now = table(name).orElse(null);
        try (Catalog catalog = Catalog.openToRead(folders)) {
            if (catalog == null || now == null) {
                return Optional.empty();
            }
            return catalog.versions(name.owner()).stream()
                    .filter(version -> version.commit() == commit)
                    .findFirst()
                    .map(version -> new PartChanges(catalog.table(name, version), now));
        }
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            hold.close();
        }
    }
}
