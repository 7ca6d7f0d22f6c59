package dev.decant.warehouse;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.Change;
import dev.decant.destination.Ledger;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.Rows;
import dev.decant.destination.Run;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.VersionedTransaction;
import dev.decant.disk.Disk;
import dev.decant.warehouse.TableFiles.Pair;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One run's hold on a warehouse table: lock, recover, write parts, commit the catalog, publish, sweep. */
final class WarehouseTransaction implements VersionedTransaction {
    private final Folders folders;
    private final TableName name;
    private final TableLock lock;
    private final TableFiles files;
    private final boolean firstOfWarehouse;

    /** SQLite is slow to start, so it does that while the run lists its inputs or, if it is the first, stages them. */
    private final CompletableFuture<Opened> opening;

    private @Nullable Prepared prepared;
    private boolean needsRecovery;
    private boolean forgetsVersions;
    private @Nullable Integer versionsToKeep;

    private record Opened(
            Catalog catalog,
            Pair recorded,
            TableState state,
            @Nullable TableVersion newest) {}

    /** With {@code restored}, it is an undo. */
    private record Prepared(
            Rows table,
            Rows rejects,
            TableVersion.Counts counts,
            @Nullable TableVersion restored) {}

    /** Takes over the lock, unless it throws. */
    WarehouseTransaction(Folders folders, TableName name, TableLock lock) throws IOException {
        this.folders = folders;
        this.name = name;
        this.lock = lock;
        files = new TableFiles(folders, name);
        firstOfWarehouse = !Catalog.exists(folders);
        if (firstOfWarehouse) {
            files.inspect(Pair.absent(name));
        }
        Disk.delete(workFolder());
        Files.createDirectories(workFolder());
        opening = CompletableFuture.supplyAsync(this::open, task -> new Thread(task, "catalog").start());
    }

    @Override
    public TableState state() throws IOException {
        return firstOfWarehouse ? TableState.ABSENT : opened().state();
    }

    @Override
    public Path workFolder() {
        return folders.work(name);
    }

    @Override
    public PreparedTable prepare(Change change) throws IOException {
        Pair recorded = opened().recorded();
        if (change.operations().isEmpty()) {
            return PreparedTable.of(recorded.table());
        }
        try (PartRewriter rewriter = new PartRewriter(name, workFolder())) {
            PartsEditor editor = new PartsEditor(rewriter, change.layout(), recorded);
            change.applyTo(editor);
            Rows table = editor.table();
            prepared = new Prepared(table, editor.rejects(), editor.counts(), null);
            return PreparedTable.of(new StoredTable(name, recorded.table().version(), table.schema(), table.parts()));
        }
    }

    @Override
    public void abandon() {
        prepared = null;
    }

    @Override
    public void commit(Ledger ledger, Run run) throws IOException {
        Opened opened = opened();
        Catalog catalog = opened.catalog();
        Pair before = opened.recorded();
        Prepared rows = prepared;
        needsRecovery = rows != null;
        Pair after = rows == null ? null : adopt(before, rows);
        int keep = versionsToKeep();
        catalog.write(() -> {
            if (rows != null && after != null) {
                TableVersion version = nextVersion(opened.newest(), catalog.nextCommit(), rows, run, keep);
                catalog.add(name, version);
                // An undo adds no files, and must not expire the version that a second one would bring back.
                if (!version.isUndo()) {
                    catalog.removeVersionsBefore(name, version.number() + 1 - (forgetsVersions ? 1 : keep));
                }
                catalog.update(before.table(), after.table().at(version.commit()));
                catalog.update(before.rejects(), after.rejects().at(version.commit()));
            }
            catalog.update(name, opened.state().ledger(), ledger);
            catalog.add(name, run);
        });
        if (after != null) {
            files.publish();
            files.sweep(after, catalog);
            needsRecovery = false;
        }
    }

    /** Commits a kept version anew, and gives it; with no number, the one before. */
    TableVersion undo(@Nullable Long number) throws IOException {
        Instant started = Instant.now();
        Catalog catalog = opened().catalog();
        KeptVersions versions = new KeptVersions(name, catalog.versions(name));
        TableVersion target = number == null ? versions.undoTarget() : versions.earlier(number);
        PartStore store = new PartStore(folders);
        StoredTable table = store.requireAll(catalog.table(name, target), target);
        StoredTable rejects = store.requireAll(catalog.table(name.rejects(), target), target);
        prepared = new Prepared(
                new Rows(table.schema(), table.parts()),
                new Rows(rejects.schema(), rejects.parts()),
                versions.countsBackTo(
                        target, new PartChanges(opened().recorded().table(), table)),
                target);
        commit(
                catalog.ledger(name, target.number()),
                new Run(
                        started,
                        Duration.between(started, Instant.now()),
                        TableVersion.UNDO,
                        Run.Result.REBUILT,
                        0,
                        table.rows(),
                        0,
                        "brought back version " + target.number()));
        return target;
    }

    @Override
    public void keepVersions(int count) throws IOException {
        TableVersion newest = opened().newest();
        if (newest != null && count != versionsToKeep()) {
            keepOnly(count, count);
        }
        versionsToKeep = count;
    }

    /** Deletes every version but the present one, and gives their number. Later runs keep as many as before. */
    int deleteEarlierVersions() throws IOException {
        int earlier = Math.max(0, opened().catalog().versions(name).size() - 1);
        if (earlier > 0) {
            keepOnly(1, versionsToKeep());
        }
        return earlier;
    }

    @Override
    public int versionsToKeep() throws IOException {
        TableVersion newest = opened().newest();
        return versionsToKeep != null ? versionsToKeep : newest != null ? newest.keep() : DEFAULT_VERSIONS;
    }

    @Override
    public void forgetVersions() {
        forgetsVersions = true;
    }

    @Override
    public List<Ledger> undone() throws IOException {
        Opened opened = opened();
        if (opened.newest() == null || !opened.newest().isUndo()) {
            return List.of();
        }
        return new KeptVersions(name, opened.catalog().versions(name))
                .undone().stream()
                        .map(version -> opened.catalog().ledger(name, version.number()))
                        .toList();
    }

    @Override
    public void remember(Ledger ledger) throws IOException {
        Opened opened = opened();
        opened.catalog()
                .write(() -> opened.catalog().update(name, opened.state().ledger(), ledger));
    }

    @Override
    public void recordFailure(Run run) throws IOException {
        // If the disk is full, this makes room for the record.
        Disk.delete(workFolder());
        Catalog catalog = opened().catalog();
        catalog.write(() -> catalog.add(name, run));
    }

    @Override
    public void close() throws IOException {
        Opened opened = opening.exceptionally(reportedElsewhere -> null).join();
        try (lock;
                Catalog catalog = opened == null ? null : opened.catalog()) {
            Disk.delete(workFolder());
            if (needsRecovery && catalog != null) {
                // A commit that failed may yet have landed, so only the catalog can say which parts count.
                files.recover(Pair.read(catalog, name), catalog);
            }
        }
    }

    private Pair adopt(Pair before, Prepared rows) throws IOException {
        PartStore store = new PartStore(folders);
        Pair after = new Pair(
                new StoredTable(name, 0, rows.table().schema(), store.adopt(before.table(), rows.table())),
                new StoredTable(
                        name.rejects(),
                        0,
                        rows.rejects().schema(),
                        store.adopt(before.versionedRejects(), rows.rejects())));
        // A long load leaves time for someone to put a file of their own into the folder.
        files.inspect(before);
        files.prepare(after);
        return after;
    }

    private static TableVersion nextVersion(
            @Nullable TableVersion last, long commit, Prepared rows, Run run, int keep) {
        long lastNumber = last == null ? 0 : last.number();
        // A time must name one version, even if the clock has been set back.
        long time = Math.max(
                System.currentTimeMillis(), last == null ? 0 : last.committed().toEpochMilli() + 1);
        return new TableVersion(
                lastNumber + 1,
                commit,
                Instant.ofEpochMilli(time),
                run.mode(),
                rows.table().count(),
                rows.counts(),
                rows.restored() == null ? lastNumber : rows.restored().undoesTo(),
                keep);
    }

    private void keepOnly(int now, int fromNowOn) throws IOException {
        Opened opened = opened();
        Catalog catalog = opened.catalog();
        long newest = requireNonNull(opened.newest()).number();
        catalog.write(() -> {
            // By this the sweep knows the queries that may be reading those versions.
            catalog.nextCommit();
            catalog.setVersionsToKeep(name, fromNowOn);
            catalog.removeVersionsBefore(name, newest + 1 - now);
        });
        files.sweep(opened.recorded(), catalog);
    }

    private Opened open() {
        try {
            Catalog catalog = Catalog.openToWrite(folders);
            try {
                Pair recorded = Pair.read(catalog, name);
                files.recover(recorded, catalog);
                return new Opened(catalog, recorded, catalog.state(recorded.table()), catalog.newestVersion(name));
            } catch (IOException | RuntimeException e) {
                catalog.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Opened opened() throws IOException {
        try {
            return opening.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
