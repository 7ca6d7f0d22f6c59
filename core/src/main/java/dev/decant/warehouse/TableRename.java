package dev.decant.warehouse;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.warehouse.TableFiles.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Gives tables new names. Their parts are linked under the new name before the commit, and leave the old one after it,
 * so that a crash at any step finds each table whole under one name, and running queries keep their files.
 */
final class TableRename {
    private final Folders folders;
    private final Map<TableName, TableName> newNames;

    TableRename(Folders folders, Map<TableName, TableName> newNames) {
        this.folders = folders;
        this.newNames = new TreeMap<>(newNames);
    }

    void commit(Reporter reporter) throws IOException {
        // Whoever takes several locks takes them in the order of their names.
        TreeSet<TableName> names = new TreeSet<>(newNames.keySet());
        names.addAll(newNames.values());
        commitLocking(new ArrayList<>(names), 0, reporter);
    }

    @SuppressWarnings("try") // The lock is only held.
    private void commitLocking(List<TableName> names, int locked, Reporter reporter) throws IOException {
        if (locked < names.size()) {
            try (TableLock lock = TableLock.acquire(folders, names.get(locked), reporter)) {
                commitLocking(names, locked + 1, reporter);
            }
            return;
        }
        try (Catalog catalog = Catalog.openToWrite(folders)) {
            newNames.forEach((from, to) -> requireFree(catalog, from, to));
            recover(names, catalog);
            try {
                move(catalog);
            } finally {
                // This publishes each table under the name that the catalog now has for it, and removes the other.
                recover(names, catalog);
            }
        }
    }

    private void move(Catalog catalog) throws IOException {
        PartStore store = new PartStore(folders);
        for (Map.Entry<TableName, TableName> names : newNames.entrySet()) {
            TableName from = names.getKey();
            store.share(from, names.getValue());
            store.share(from.rejects(), names.getValue().rejects());
            new TableFiles(folders, from).unpublish(Pair.read(catalog, from));
        }
        catalog.write(() -> {
            catalog.nextCommit();
            newNames.forEach((from, to) -> {
                // Loads that failed may have left their runs under the new name.
                catalog.remove(to);
                catalog.rename(from, to);
            });
        });
    }

    private void recover(List<TableName> names, Catalog catalog) throws IOException {
        for (TableName name : names) {
            new TableFiles(folders, name).recover(Pair.read(catalog, name), catalog);
        }
    }

    private static void requireFree(Catalog catalog, TableName from, TableName to) {
        if (catalog.newestVersion(from) == null) {
            throw DecantException.usage(
                    Place.of(from.toString()), "the table has not been loaded", "load it under the new name");
        } else if (catalog.newestVersion(to) != null) {
            throw DecantException.usage(
                    Place.of(to.toString()),
                    "there is a table of that name already",
                    "choose another name, or rename or drop that table first");
        }
    }
}
