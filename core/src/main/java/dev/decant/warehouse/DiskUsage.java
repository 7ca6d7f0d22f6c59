package dev.decant.warehouse;

import dev.decant.destination.TableName;
import dev.decant.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The bytes that tables and their rejects take in {@code .decant/}.
 *
 * @param present of their present versions
 * @param earlier of the parts that only earlier versions have
 * @param unused of the parts that wait for a query to end, and of what killed runs have left
 */
public record DiskUsage(long present, long earlier, long unused) {

    public long total() {
        return present + earlier + unused;
    }

    static DiskUsage of(Folders folders, Collection<TableName> tables) throws IOException {
        Set<Path> present = new HashSet<>();
        Set<Path> earlier = new HashSet<>();
        long total = 0;
        try (Catalog catalog = Catalog.openToRead(folders)) {
            for (TableName owner : tables) {
                for (TableName table : List.of(owner, owner.rejects())) {
                    total += Disk.size(folders.parts(table)) + Disk.size(folders.work(table));
                    if (catalog != null) {
                        present.addAll(catalog.table(table).files());
                        earlier.addAll(catalog.keptFiles(table));
                    }
                }
            }
        }
        earlier.removeAll(present);
        long presentBytes = sizeOf(present);
        long earlierBytes = sizeOf(earlier);
        return new DiskUsage(presentBytes, earlierBytes, total - presentBytes - earlierBytes);
    }

    static long sizeOf(Collection<Path> files) {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }
}
