package dev.decant.warehouse;

import dev.decant.destination.Ledger;
import dev.decant.destination.Run;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.VersionedTransaction;
import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.parquet.ThriftStruct;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The record of what the warehouse holds. A table is what the catalog says, whatever files lie about. */
final class Catalog implements AutoCloseable {
    /** Raise it with any change that an older Decant would misread, and keep reading the older formats. */
    private static final int FORMAT_VERSION = 3;

    private static final int FIRST_FORMAT_WITH_VERSIONS = 3;

    static final String RESTORE = "put it back from a backup; or move .decant/ and warehouse/ aside, whose Parquet"
            + " files are untouched, and load again";

    private final Folders folders;
    private final Sqlite sqlite;
    private final VersionLog log;

    private Catalog(Folders folders, boolean create) {
        this.folders = folders;
        this.sqlite = new Sqlite(folders.catalog(), create);
        this.log = new VersionLog(sqlite);
    }

    /** Whether there is a catalog. Parts without one are an error, since nothing can say which of them count. */
    static boolean exists(Folders folders) throws IOException {
        // A first load elsewhere may make both at any moment, but it makes the catalog first.
        boolean hasParts = !Disk.list(folders.allParts()).isEmpty();
        boolean exists = Files.exists(folders.catalog()) && Files.size(folders.catalog()) > 0;
        if (hasParts && !exists) {
            throw DecantException.usage(
                    Place.of(folders.catalog().toString()),
                    "the catalog is missing or empty, though the warehouse holds data",
                    RESTORE);
        }
        return exists;
    }

    /** Opens the catalog as it is now, for as long as it stays open; null if there is none. Commits wait for it. */
    static @Nullable Catalog openToRead(Folders folders) throws IOException {
        if (!exists(folders)) {
            return null;
        }
        Catalog catalog = new Catalog(folders, false);
        boolean usable = false;
        try {
            catalog.sqlite.execute("BEGIN");
            usable = catalog.format() > 0;
            return usable ? catalog : null;
        } finally {
            if (!usable) {
                catalog.close();
            }
        }
    }

    /** Opens the catalog, or makes it, for one who holds a table's lock and has asked whether it {@link #exists}. */
    static Catalog openToWrite(Folders folders) throws IOException {
        ReadLocks.create(folders);
        Catalog catalog = new Catalog(folders, true);
        try {
            // What a commit replaces, such as a name with a credential, must not linger in the file's free space.
            catalog.sqlite.number("PRAGMA secure_delete = ON");
            long format = catalog.format();
            if (format == 1) {
                // Format 1 left such names there. This comes first, so that an upgrade which is killed cannot skip it.
                catalog.sqlite.execute("VACUUM");
            }
            if (format < FORMAT_VERSION) {
                catalog.write(catalog::upgrade);
            }
            return catalog;
        } catch (RuntimeException e) {
            catalog.close();
            throw e;
        }
    }

    /** Counts the commits that have changed which files any table has or keeps. */
    long lastCommit() {
        return sqlite.number("SELECT version FROM warehouse");
    }

    /** The tables that exist, rejects included, by name. */
    List<TableName> names() {
        return sqlite.list("SELECT name FROM tables ORDER BY name", row -> TableName.parse(row.getString(1)));
    }

    /** The tables that have a history, even if only of failures, by name. */
    List<TableName> namesWithRuns() {
        return sqlite.list(
                "SELECT DISTINCT table_name FROM runs ORDER BY table_name", row -> TableName.parse(row.getString(1)));
    }

    StoredTable table(TableName name) {
        long commit = sqlite.number("SELECT version FROM tables WHERE name = ?", name.toString());
        return commit == 0 ? StoredTable.absent(name) : table(name, commit, CatalogList.PRESENT);
    }

    /** A table, or its rejects, as they were in a kept version. */
    StoredTable table(TableName name, TableVersion version) {
        return table(name, version.commit(), isOlderFormat() ? CatalogList.PRESENT : version.number());
    }

    private StoredTable table(TableName name, long commit, long version) {
        Path folder = folders.parts(name);
        List<Part> parts = new ArrayList<>();
        for (Part part : CatalogList.PARTS.read(sqlite, name, version)) {
            Path file = folder.resolve(part.file());
            parts.add(new Part(file, rowsOf(part, file), part.partition()));
        }
        return new StoredTable(name, commit, new Schema(CatalogList.COLUMNS.read(sqlite, name, version)), parts);
    }

    /** A table's kept versions, oldest first. */
    List<TableVersion> versions(TableName name) {
        return isOlderFormat() ? firstVersion(name).stream().toList() : log.all(name);
    }

    /** For one who has opened the catalog to write; null if there is no such table. */
    @Nullable
    TableVersion newestVersion(TableName name) {
        return log.newest(name);
    }

    /** The files that earlier versions of a table need, which may include some of its present ones. */
    List<Path> keptFiles(TableName name) {
        return CatalogList.PARTS.readReplaced(sqlite, name).stream()
                .map(part -> folders.parts(name).resolve(part.file()))
                .toList();
    }

    Ledger ledger(TableName name, long version) {
        return new Ledger(
                CatalogList.INPUTS.read(sqlite, name, version),
                toMap(CatalogList.STAMPS.read(sqlite, name, version)),
                toMap(CatalogList.SETTINGS.read(sqlite, name, version)),
                new Schema(CatalogList.INPUT_COLUMNS.read(sqlite, name, version)));
    }

    TableState state(StoredTable table) {
        TableName name = table.name();
        Ledger ledger = ledger(name, CatalogList.PRESENT);
        List<Run> last = CatalogList.RUNS.readLast(sqlite, name);
        boolean failed = !last.isEmpty() && last.get(0).result() == Run.Result.FAILED;
        return new TableState(table.version() > 0, table.rows(), table.schema(), ledger, failed);
    }

    List<Run> runs(TableName name) {
        return CatalogList.RUNS.read(sqlite, name);
    }

    /** Runs the methods below as one transaction. */
    void write(Runnable work) {
        sqlite.write(work);
    }

    long nextCommit() {
        sqlite.execute("UPDATE warehouse SET version = version + 1");
        return lastCommit();
    }

    /** Comes before the updates that make the version, so that they save what they replace. */
    void add(TableName name, TableVersion version) {
        log.add(name, version);
    }

    /** Takes a table or its rejects, which do not exist while they have no parts. */
    void update(StoredTable before, StoredTable after) {
        TableName name = after.name();
        if (!name.isRejects() || !after.parts().isEmpty()) {
            sqlite.execute("INSERT OR REPLACE INTO tables VALUES (?, ?)", name.toString(), after.version());
        } else if (before.parts().isEmpty()) {
            return;
        } else {
            sqlite.execute("DELETE FROM tables WHERE name = ?", name.toString());
        }
        long previous = log.previousNumber(name.owner());
        CatalogList.COLUMNS.update(
                sqlite, name, before.schema().columns(), after.schema().columns(), previous);
        CatalogList.PARTS.update(sqlite, name, bareParts(before), bareParts(after), previous);
    }

    void update(TableName name, Ledger before, Ledger after) {
        long previous = log.previousNumber(name);
        CatalogList.INPUTS.update(sqlite, name, before.inputs(), after.inputs(), previous);
        CatalogList.STAMPS.update(sqlite, name, toList(before.stamps()), toList(after.stamps()), previous);
        CatalogList.SETTINGS.update(sqlite, name, toList(before.settings()), toList(after.settings()), previous);
        CatalogList.INPUT_COLUMNS.update(
                sqlite,
                name,
                before.inputSchema().columns(),
                after.inputSchema().columns(),
                previous);
    }

    void add(TableName name, Run run) {
        CatalogList.RUNS.append(sqlite, name, run);
    }

    void setVersionsToKeep(TableName name, int count) {
        log.setKeep(name, count);
    }

    void removeVersionsBefore(TableName name, long number) {
        if (number <= 1) {
            return;
        }
        log.removeBefore(name, number);
        for (CatalogList<?> list : CatalogList.OF_FILES) {
            list.removeVersionsBefore(sqlite, name, number);
            list.removeVersionsBefore(sqlite, name.rejects(), number);
        }
        for (CatalogList<?> list : CatalogList.OF_LEDGER) {
            list.removeVersionsBefore(sqlite, name, number);
        }
    }

    /** Removes a table with its rejects, its versions and its runs. */
    void remove(TableName name) {
        log.removeBefore(name, Long.MAX_VALUE);
        for (TableName table : List.of(name, name.rejects())) {
            sqlite.execute("DELETE FROM tables WHERE name = ?", table.toString());
            CatalogList.ALL.forEach(list -> list.remove(sqlite, table));
        }
    }

    /** Gives a table, its rejects, its versions and its runs a name that has none. */
    void rename(TableName from, TableName to) {
        log.rename(from, to);
        Map.of(from, to, from.rejects(), to.rejects()).forEach((old, next) -> {
            sqlite.execute("UPDATE tables SET name = ? WHERE name = ?", next.toString(), old.toString());
            CatalogList.ALL.forEach(list -> list.rename(sqlite, old, next));
        });
    }

    @Override
    public void close() {
        sqlite.close();
    }

    /** Zero for a file that no load has set up yet. */
    private long format() {
        long format = sqlite.number("PRAGMA user_version");
        if (format > FORMAT_VERSION) {
            throw DecantException.usage(
                    Place.of(folders.catalog().toString()),
                    "the catalog has format " + format + ", and this Decant reads up to " + FORMAT_VERSION,
                    "use the newer Decant that wrote it");
        }
        return format;
    }

    /** It looks at the format again, since the first load of another table may have been quicker. */
    private void upgrade() {
        long format = format();
        if (format == 0) {
            sqlite.execute("CREATE TABLE warehouse (version INTEGER) STRICT");
            sqlite.execute("INSERT INTO warehouse VALUES (0)");
            sqlite.execute("CREATE TABLE tables (name TEXT PRIMARY KEY, version INTEGER) STRICT, WITHOUT ROWID");
            CatalogList.ALL.forEach(list -> list.create(sqlite));
        } else if (format == 1) {
            sqlite.execute("ALTER TABLE inputs ADD COLUMN details TEXT DEFAULT ''");
            // Reading a run hides the credentials that format 1 left in its words.
            namesWithRuns().forEach(name -> CatalogList.RUNS.update(sqlite, name, List.of(), runs(name), 0));
        }
        if (format < FIRST_FORMAT_WITH_VERSIONS) {
            log.create();
            for (TableName name : format == 0 ? List.<TableName>of() : namesWithRuns()) {
                firstVersion(name).ifPresent(version -> log.add(name, version));
            }
        }
        sqlite.execute("PRAGMA user_version = " + FORMAT_VERSION);
    }

    private boolean isOlderFormat() {
        return format() < FIRST_FORMAT_WITH_VERSIONS;
    }

    /** What a table of an older format holds becomes its version 1, as of the last run that changed it. */
    private Optional<TableVersion> firstVersion(TableName name) {
        StoredTable table = table(name);
        return runs(name).stream()
                .filter(run -> run.result() == Run.Result.LOADED || run.result() == Run.Result.REBUILT)
                .reduce((earlier, later) -> later)
                .map(run -> new TableVersion(
                        1,
                        table.version(),
                        run.started().plus(run.duration()),
                        run.mode(),
                        table.rows(),
                        new TableVersion.Counts(table.rows(), 0, 0),
                        0,
                        VersionedTransaction.DEFAULT_VERSIONS));
    }

    /** Format 1 recorded the result of a PIVOT as -1 rows. */
    private static long rowsOf(Part part, Path file) {
        try {
            return part.rows() >= 0 ? part.rows() : new ThriftStruct(ThriftStruct.footerOf(file)).number(3);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<Part> bareParts(StoredTable table) {
        return table.parts().stream()
                .map(part -> new Part(part.file().getFileName(), part.rows(), part.partition()))
                .toList();
    }

    private static Map<String, String> toMap(List<Map.Entry<String, String>> pairs) {
        Map<String, String> map = new LinkedHashMap<>();
        pairs.forEach(pair -> map.put(pair.getKey(), pair.getValue()));
        return map;
    }

    private static List<Map.Entry<String, String>> toList(Map<String, String> map) {
        return new ArrayList<>(map.entrySet());
    }
}
