package dev.decant.warehouse;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.OrderedPool;
import dev.decant.schema.Part;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The immutable files of tables. Only one who holds a table's lock adds or deletes any. */
final class PartStore {
    /** A generation, which is one more than the version of the table that the part joined; a position; chance. */
    private static final Pattern NAME = Pattern.compile("part-(\\d{8,18})-\\d{5,}-[0-9a-f]{8}\\.parquet");

    private static final byte[] PARQUET_END = "PAR1".getBytes(US_ASCII);

    private static final int SYNCS_AT_ONCE = 16;

    private final Folders folders;

    PartStore(Folders folders) {
        this.folders = folders;
    }

    /** The generation in a file's name; none if Decant did not name the file. */
    static OptionalLong generationOf(Path file) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        return name.matches() ? OptionalLong.of(Long.parseLong(name.group(1))) : OptionalLong.empty();
    }

    /** Moves the new ones among the parts into the table's folder, durably, and gives all as they then lie. */
    List<Part> adopt(StoredTable table, Rows rows) throws IOException {
        Path folder = folders.parts(table.name());
        String prefix = "part-" + padded(table.version() + 1, 8) + "-";
        String suffix =
                "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + ".parquet";
        List<Path> fresh =
                rows.files().stream().filter(file -> !file.startsWith(folder)).toList();
        if (!fresh.isEmpty()) {
            Files.createDirectories(folder);
            checkAndSync(fresh);
        }
        List<Part> parts = new ArrayList<>();
        int adopted = 0;
        for (Part part : rows.parts()) {
            Path file = part.file().startsWith(folder)
                    ? part.file()
                    : Files.move(part.file(), folder.resolve(prefix + padded(adopted++, 5) + suffix), ATOMIC_MOVE);
            parts.add(new Part(file, part.rows(), part.partition()));
        }
        if (adopted > 0) {
            Disk.sync(folder);
            Disk.sync(folders.allParts());
        }
        return parts;
    }

    /** Refuses to go on from a catalog that does not match the files. */
    void requireAll(StoredTable table) throws IOException {
        requireAll(
                table,
                "table " + table.name(),
                "put it back from warehouse/ or a backup; or run 'decant drop "
                        + table.name().owner() + "' and load again");
    }

    /** The same for a table as it was in a kept version. */
    StoredTable requireAll(StoredTable table, TableVersion version) throws IOException {
        requireAll(table, "version " + version.number() + " of " + table.name(), "put it back from a backup");
        return table;
    }

    private void requireAll(StoredTable table, String owner, String remedy) throws IOException {
        Set<Path> present = new HashSet<>(Disk.list(folders.parts(table.name())));
        for (Path file : table.files()) {
            if (!present.contains(file)) {
                throw DecantException.usage(Place.of(file.toString()), "a file of " + owner + " is gone", remedy);
            }
        }
    }

    /** Gives another table the same files, durably, and leaves the first its own. */
    void share(TableName from, TableName to) throws IOException {
        Path folder = folders.parts(to);
        List<Path> files = Disk.list(folders.parts(from));
        if (files.isEmpty()) {
            return;
        }
        Files.createDirectories(folder);
        for (Path file : files) {
            Path link = folder.resolve(file.getFileName());
            // A query may still read it from when the table had this name before; else it may be half a copy.
            if (!Files.exists(link) || Files.size(link) != Files.size(file)) {
                Files.deleteIfExists(link);
                link(link, file);
            }
        }
        Disk.sync(folder);
        Disk.sync(folders.allParts());
    }

    /** Makes a hard link, or a copy where the file system has none. */
    static void link(Path link, Path part) throws IOException {
        try {
            Files.createLink(link, part);
        } catch (FileSystemException | UnsupportedOperationException noLinksHere) {
            Files.copy(part, link);
            Disk.sync(link);
        }
    }

    /**
     * Deletes the table's files that no kept version names: those of expired versions, and those of a run that died.
     * It leaves them for later while a query runs that began before the last commit, and so may read them.
     */
    void sweep(StoredTable table, Catalog catalog) throws IOException {
        Path folder = folders.parts(table.name());
        Set<Path> garbage = new HashSet<>(Disk.list(folder));
        table.files().forEach(garbage::remove);
        List<Path> kept = garbage.isEmpty() ? List.of() : catalog.keptFiles(table.name());
        kept.forEach(garbage::remove);
        if (!garbage.isEmpty() && ReadLocks.anyBefore(folders, catalog.lastCommit())) {
            return;
        }
        for (Path file : garbage) {
            Disk.delete(file);
        }
        if (table.parts().isEmpty() && kept.isEmpty()) {
            Files.deleteIfExists(folder);
        }
    }

    /** A disk takes many waiting syncs as one. */
    private static void checkAndSync(List<Path> files) throws IOException {
        try (OrderedPool pool = new OrderedPool(SYNCS_AT_ONCE)) {
            for (Path file : files) {
                pool.submit(new OrderedPool.Task() {
                    @Override
                    public void work(int worker) throws IOException {
                        checkAndSync(file);
                    }

                    @Override
                    public void finish() {}
                });
            }
            pool.drain();
        }
    }

    private static void checkAndSync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer end = ByteBuffer.allocate(PARQUET_END.length);
            channel.read(end, Math.max(0, channel.size() - PARQUET_END.length));
            if (!end.flip().equals(ByteBuffer.wrap(PARQUET_END))) {
                throw DecantException.service(
                        Place.of(file.toString()), "the file was not written whole", "check the disk, and run again");
            }
        }
        Disk.sync(file);
    }

    static String padded(long number, int digits) {
        String text = Long.toString(number);
        return "0".repeat(Math.max(0, digits - text.length())) + text;
    }
}
