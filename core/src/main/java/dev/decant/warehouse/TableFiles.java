package dev.decant.warehouse;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import java.io.IOException;

/** The files of one table and of its rejects, kept in step with the catalog by whoever holds the table's lock. */
final class TableFiles {
    private final PartStore store;
    private final Publication tableFolder;
    private final Publication rejectsFolder;

    /** A table and its rejects, which always change together. */
    record Pair(StoredTable table, StoredTable rejects) {
        static Pair absent(TableName name) {
            return new Pair(StoredTable.absent(name), StoredTable.absent(name.rejects()));
        }

        static Pair read(Catalog catalog, TableName name) {
            return new Pair(catalog.table(name), catalog.table(name.rejects()));
        }

        /** The rejects under the table's version, which they keep even when there are none. */
        StoredTable versionedRejects() {
            return rejects.at(table.version());
        }
    }

    TableFiles(Folders folders, TableName name) {
        store = new PartStore(folders);
        tableFolder = new Publication(folders, name);
        rejectsFolder = new Publication(folders, name.rejects());
    }

    /** Refuses published folders that hold what the catalog cannot account for. It changes nothing. */
    void inspect(Pair recorded) throws IOException {
        tableFolder.inspect(recorded.table());
        rejectsFolder.inspect(recorded.versionedRejects());
    }

    /** Finishes whatever an earlier run left undone: publishes its commit, or removes its uncommitted parts. */
    void recover(Pair recorded, Catalog catalog) throws IOException {
        inspect(recorded);
        store.requireAll(recorded.table());
        store.requireAll(recorded.rejects());
        prepare(recorded);
        publish();
        sweep(recorded, catalog);
    }

    /** Takes the folders out of {@code warehouse/}. Until the catalog agrees, the table's next run would publish them again. */
    void unpublish(Pair recorded) throws IOException {
        inspect(recorded);
        prepare(Pair.absent(recorded.table().name()));
        publish();
    }

    void prepare(Pair next) throws IOException {
        tableFolder.prepare(next.table());
        rejectsFolder.prepare(next.rejects());
    }

    void publish() throws IOException {
        tableFolder.publish();
        rejectsFolder.publish();
    }

    void sweep(Pair recorded, Catalog catalog) throws IOException {
        store.sweep(recorded.table(), catalog);
        store.sweep(recorded.rejects(), catalog);
    }
}
