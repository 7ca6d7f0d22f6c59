package dev.decant.warehouse;

import dev.decant.destination.Destination;
import dev.decant.destination.ExposedNames;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.report.Reporter;
import dev.decant.warehouse.TableFiles.Pair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables of one project folder. Reading needs no right to write, and creates no files. */
public final class Warehouse implements Destination {
    private final Folders folders;
    private final AsOf asOf;

    private Warehouse(Folders folders, AsOf asOf) {
        this.folders = folders;
        this.asOf = asOf;
    }

    /** The warehouse of a project folder, which need not have one yet. */
    public static Warehouse at(Path projectFolder) {
        return new Warehouse(new Folders(projectFolder.toAbsolutePath()), AsOf.NOW);
    }

    /** The same warehouse, whose snapshots show the past. */
    public Warehouse asOf(AsOf moment) throws IOException {
        for (TableName table : moment.versions().keySet()) {
            requireKnown(table);
        }
        return new Warehouse(folders, moment);
    }

    /** Starts the catalog's engine, for a thread that has nothing better to do. */
    public static void warmUp() {
        Sqlite.warmUp();
    }

    /** The tables as of the last commit. */
    public Snapshot snapshot() throws IOException {
        return snapshot(table -> true);
    }

    /** As {@link #snapshot()}, but the tables that are not wanted have only a name, and cost nothing. */
    public Snapshot snapshot(Predicate<TableName> wanted) throws IOException {
        try (Catalog catalog = Catalog.openToRead(folders)) {
            if (catalog == null) {
                return new Snapshot(folders, List.of(), () -> {});
            }
            List<StoredTable> tables = asOf.isNow()
                    ? catalog.names().stream()
                            .map(name -> wanted.test(name) ? catalog.table(name) : StoredTable.absent(name))
                            .toList()
                    : asOf.tablesIn(catalog, new PartStore(folders), wanted);
            return new Snapshot(
                    folders,
                    tables.stream()
                            .filter(table ->
                                    table.version() == 0 || !table.parts().isEmpty())
                            .toList(),
                    ReadLocks.hold(folders, catalog.lastCommit()));
        }
    }

    /**
     * Two kept versions of a table, or of its rejects.
     *
     * @param from by default, the version before {@code to}
     * @param to by default, the present one
     */
    public VersionPair versions(TableName table, @Nullable Long from, @Nullable Long to) throws IOException {
        requireKnown(table.owner());
        try (Catalog catalog = Objects.requireNonNull(Catalog.openToRead(folders))) {
            KeptVersions kept = new KeptVersions(table.owner(), catalog.versions(table.owner()));
            TableVersion second = to == null ? kept.newest() : kept.get(to);
            TableVersion first = from == null ? kept.before(second) : kept.get(from);
            PartStore store = new PartStore(folders);
            PartChanges changes = new PartChanges(
                    store.requireAll(catalog.table(table, first), first),
                    store.requireAll(catalog.table(table, second), second));
            return new VersionPair(first, second, changes, ReadLocks.hold(folders, catalog.lastCommit()));
        }
    }

    /** When a run last wrote to the catalog; the epoch if none has. It costs far less than reading it. */
    public Instant lastWritten() {
        return Instant.ofEpochMilli(folders.catalog().toFile().lastModified());
    }

    /** Every table that a run has loaded or tried to, by name. */
    public List<TableHistory> history() throws IOException {
        List<TableHistory> histories = new ArrayList<>();
        try (Catalog catalog = Catalog.openToRead(folders)) {
            if (catalog == null) {
                return histories;
            }
            for (TableName name : catalog.namesWithRuns()) {
                histories.add(history(catalog, name));
            }
        }
        return histories;
    }

    /** One table that a run has loaded or tried to. */
    public TableHistory history(TableName table) throws IOException {
        requireKnown(table);
        try (Catalog catalog = Catalog.openToRead(folders)) {
            return history(Objects.requireNonNull(catalog), table);
        }
    }

    private static TableHistory history(Catalog catalog, TableName name) {
        StoredTable table = catalog.table(name);
        return new TableHistory(
                table,
                DiskUsage.sizeOf(table.files()),
                catalog.table(name.rejects()).rows(),
                ExposedNames.hide(catalog.state(table).ledger().inputs()),
                catalog.runs(name),
                catalog.versions(name));
    }

    @Override
    public TableState peek(TableName table) throws IOException {
        try (Catalog catalog = Catalog.openToRead(folders)) {
            return catalog == null ? TableState.ABSENT : catalog.state(catalog.table(table));
        }
    }

    @Override
    public Transaction begin(TableName table, Reporter reporter) throws IOException {
        requireUsableName(table);
        return open(table, reporter);
    }

    /**
     * Makes an earlier version the present one again, with its rejects and its record, and returns it.
     *
     * @param number by default the version before; after an undo, the one before that which it brought back
     */
    public TableVersion undo(TableName table, @Nullable Long number, Reporter reporter) throws IOException {
        requireKnown(table);
        try (WarehouseTransaction transaction = open(table, reporter)) {
            return transaction.undo(number);
        }
    }

    /** Deletes all versions of a table but the present one, and returns how many those were. */
    public int deleteEarlierVersions(TableName table, Reporter reporter) throws IOException {
        requireKnown(table);
        try (WarehouseTransaction transaction = open(table, reporter)) {
            return transaction.deleteEarlierVersions();
        }
    }

    /** Gives tables new names in one commit. They keep their rejects, records, runs and versions. */
    public void rename(Map<TableName, TableName> newNames, Reporter reporter) throws IOException {
        for (Map.Entry<TableName, TableName> names : new TreeMap<>(newNames).entrySet()) {
            requireKnown(names.getKey());
            requireUsableName(names.getValue());
        }
        new TableRename(folders, newNames).commit(reporter);
    }

    public DiskUsage diskUsage(Collection<TableName> tables) throws IOException {
        return DiskUsage.of(folders, tables);
    }

    /** The tables that have files in {@code .decant/}, whether or not the catalog knows them. */
    public Set<TableName> tablesOnDisk() throws IOException {
        Set<TableName> tables = new TreeSet<>();
        for (Path parent : List.of(folders.allParts(), folders.allWork())) {
            for (Path folder : Disk.list(parent)) {
                if (Files.isDirectory(folder)) {
                    tables.add(TableName.parse(folder.getFileName().toString()).owner());
                }
            }
        }
        return tables;
    }

    private static void requireUsableName(TableName table) {
        if (table.isRejects()) {
            throw DecantException.usage(
                    table + " is the name kept for the bad rows of " + table.owner(), "choose another name");
        }
    }

    private WarehouseTransaction open(TableName table, Reporter reporter) throws IOException {
        TableLock lock = TableLock.acquire(folders, table, reporter);
        try {
            return new WarehouseTransaction(folders, table, lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Removes a table with its rejects, its record of inputs, its runs and its versions. */
    @SuppressWarnings("try") // The lock is only held.
    @Override
    public void drop(TableName table, Reporter reporter) throws IOException {
        requireKnown(table);
        try (TableLock lock = TableLock.acquire(folders, table, reporter);
                Catalog catalog = Catalog.openToWrite(folders)) {
            TableFiles files = new TableFiles(folders, table);
            files.unpublish(Pair.read(catalog, table));
            catalog.write(() -> {
                catalog.nextCommit();
                catalog.remove(table);
            });
            files.sweep(Pair.absent(table), catalog);
            Disk.delete(folders.work(table));
        }
    }

    /**
     * Does for every table that no run is writing what its next run would: removes the files that it has no use for.
     *
     * @return the tables that runs are writing
     */
    public List<TableName> tidy() throws IOException {
        boolean hasCatalog = Catalog.exists(folders);
        List<TableName> busy = new ArrayList<>();
        for (TableName table : tablesOnDisk()) {
            try (TableLock lock = TableLock.tryAcquire(folders, table)) {
                if (lock == null) {
                    busy.add(table);
                } else {
                    Disk.delete(folders.work(table));
                    if (hasCatalog) {
                        recover(table);
                    }
                }
            }
        }
        return busy;
    }

    private void recover(TableName table) throws IOException {
        try (Catalog catalog = Catalog.openToWrite(folders)) {
            new TableFiles(folders, table).recover(Pair.read(catalog, table), catalog);
        }
    }

    private void requireKnown(TableName table) throws IOException {
        if (table.isRejects()) {
            throw DecantException.usage(
                    table + " is the record of the bad rows of " + table.owner() + ", and goes with it",
                    "name " + table.owner() + " instead, or load it again with --rebuild");
        }
        List<String> known;
        try (Catalog catalog = Catalog.openToRead(folders)) {
            known = catalog == null
                    ? List.of()
                    : catalog.namesWithRuns().stream().map(TableName::toString).toList();
        }
        if (!known.contains(table.toString())) {
            throw DecantException.usage(
                    "there is no table " + table,
                    Spelling.closest(table.toString(), known)
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("'decant status' lists the tables; -C names the project folder"));
        }
    }
}
