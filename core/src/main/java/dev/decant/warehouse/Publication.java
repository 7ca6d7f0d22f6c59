package dev.decant.warehouse;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A table's folder in {@code warehouse/}, for other tools to read: hard links to its live parts. The next folder is
 * made beside it before the commit, so that only renames are left for afterwards.
 */
final class Publication {
    /** File managers leave these wherever people look; they are nobody's data. */
    private static final Set<String> LITTER = Set.of(".DS_Store", "Thumbs.db", "desktop.ini", ".directory");

    private final Path folder;
    private final Path next;
    private final Path previous;

    /** The parts that the folder holds, relative to it. */
    private Set<Path> present = new HashSet<>();

    private Set<Path> wanted = Set.of();
    private List<Path> added = List.of();

    Publication(Folders folders, TableName table) {
        folder = folders.published(table);
        next = folder.resolveSibling("." + table + ".next");
        previous = folder.resolveSibling("." + table + ".previous");
    }

    /** Looks at the folder, and refuses one with anything in it that the catalog cannot account for. */
    void inspect(StoredTable table) throws IOException {
        present = new HashSet<>();
        if (Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            inspect(table, folder);
        } else if (Files.exists(folder, NOFOLLOW_LINKS)) {
            throw foreign(folder);
        }
    }

    /** Makes ready to show the table as given; {@link #inspect} comes first. */
    void prepare(StoredTable table) throws IOException {
        discard();
        Map<Path, Path> sources = new LinkedHashMap<>();
        for (Part part : table.parts()) {
            sources.put(Path.of(part.partition()).resolve(part.file().getFileName()), part.file());
        }
        wanted = sources.keySet();
        added = wanted.stream().filter(file -> !present.contains(file)).toList();
        Set<Path> folders = new HashSet<>();
        for (Path file : isSmallStep() ? added : wanted) {
            Path link = next.resolve(file);
            if (folders.add(link.getParent())) {
                Files.createDirectories(link.getParent());
            }
            PartStore.link(link, requireNonNull(sources.get(file)));
        }
    }

    /** Shows what was prepared. */
    void publish() throws IOException {
        if (isSmallStep()) {
            for (Path file : added) {
                Path top = folder.resolve(file.getName(0));
                Path moved = Files.exists(top) ? file : file.getName(0);
                Files.move(next.resolve(moved), folder.resolve(moved), ATOMIC_MOVE);
            }
        } else {
            if (Files.exists(folder)) {
                Files.move(folder, previous, ATOMIC_MOVE);
            }
            if (!wanted.isEmpty()) {
                Files.move(next, folder, ATOMIC_MOVE);
            }
        }
        present = wanted;
        discard();
    }

    /** Removes what a publication, finished or not, has left beside the folder. */
    private void discard() throws IOException {
        Disk.delete(next);
        Disk.delete(previous);
    }

    /** One more file, the usual daily load, appears all at once without a new folder; so does none. */
    private boolean isSmallStep() {
        return !present.isEmpty() && added.size() <= 1 && wanted.size() == present.size() + added.size();
    }

    private void inspect(StoredTable table, Path parent) throws IOException {
        for (Path entry : Disk.list(parent)) {
            String name = entry.getFileName().toString();
            OptionalLong generation = PartStore.generationOf(entry);
            if (generation.isPresent()) {
                if (generation.getAsLong() > table.version()) {
                    throw unknownToCatalog(table);
                }
                present.add(folder.relativize(entry));
            } else if (name.contains("=") && Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                inspect(table, entry);
            } else if (!LITTER.contains(name) && !name.startsWith("._")) {
                throw foreign(entry);
            }
        }
    }

    private static DecantException foreign(Path entry) {
        return DecantException.usage(
                Place.of(entry.toString()),
                "Decant did not make this, and will not overwrite or delete it",
                "move it out of the table's folder, or choose another name for the table");
    }

    private DecantException unknownToCatalog(StoredTable table) {
        return DecantException.usage(
                Place.of(folder.toString()),
                "this folder holds rows of " + table.name()
                        + " that the catalog, .decant/catalog.db, does not know: it is missing, or older than they are",
                Catalog.RESTORE);
    }
}
