package dev.decant.connectors.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import dev.decant.connectors.bucket.ObjectStore;
import dev.decant.connectors.bucket.ObjectStore.Item;
import dev.decant.connectors.bucket.Upload;
import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.connectors.files.Manifest.Source;
import dev.decant.connectors.record.RecordJson;
import dev.decant.destination.Conflict;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.report.Reporter;
import dev.decant.source.NotData;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The file of a table's {@link Manifest}. It is only ever replaced on the condition that it is as it was last seen. */
final class ManifestFile {
    private static final int MOST_READS = 10;

    final FilesLocation site;
    final ObjectStore store;
    final TableName table;

    private final String path;
    private String version = ObjectStore.ABSENT;

    ManifestFile(FilesLocation site, ObjectStore store, TableName table) {
        this.site = site;
        this.store = store;
        this.table = table;
        this.path = Manifest.FOLDER + "/" + table + ".json";
    }

    Manifest read() throws IOException {
        for (int reads = 1; ; reads++) {
            Optional<Item> item = store.find(site.keyOf(path));
            version = item.map(Item::version).orElse(ObjectStore.ABSENT);
            if (item.isEmpty()) {
                return Manifest.NONE;
            }
            try (InputStream in = store.read(item.get(), 0).orElseThrow(() -> new Conflict(table))) {
                byte[] bytes = in.readAllBytes();
                if (bytes.length != item.get().size()) {
                    throw new EOFException("the record of " + table + " was cut short");
                }
                return parse(new String(bytes, UTF_8));
            } catch (IOException failure) {
                if (reads == MOST_READS) {
                    throw failure;
                }
            }
        }
    }

    /** Reads it, and holds it against the files: those that an unfinished run may have touched, and those that are gone. */
    Manifest readSettled(PathClaims writer, Reporter reporter) throws IOException {
        Manifest manifest = read().claiming(writer.id(), writer.touched());
        Set<String> claimed = manifest.claim().paths();
        Set<String> gone = new TreeSet<>();
        manifest.files().stream()
                .filter(file -> !file.rejects() && !claimed.contains(file.path()))
                .forEach(file -> gone.add(file.path()));
        gone.removeAll(findAll(gone).keySet());
        if (!gone.isEmpty()) {
            if (!isUnchanged()) {
                return readSettled(writer, reporter);
            }
            reporter.warn(
                    site.place(),
                    "gone from the files of " + table + ": " + NotData.list(List.copyOf(gone)),
                    "their inputs no longer count as loaded, so a run that names them writes them again");
        }
        Set<Source> spoiled = new HashSet<>();
        for (Entry file : manifest.files()) {
            if (gone.contains(file.path())
                    || (claimed.contains(file.path())
                            && !store.digestOf(site.keyOf(file.path())).equals(file.digest()))) {
                spoiled.add(file.source());
            }
        }
        return manifest.without(gone).claiming(writer.id(), gone).forgetting(spoiled);
    }

    /** Those of the paths that hold a file. */
    Map<String, Item> findAll(Set<String> paths) throws IOException {
        Map<String, Item> found = new HashMap<>();
        store.findAll(paths.stream().map(site::keyOf).toList())
                .forEach((key, item) -> found.put(key.substring(site.prefix().length()), item));
        return found;
    }

    /** Throws if another run has written it since it was last read. */
    void requireUnchanged() throws IOException {
        if (!isUnchanged()) {
            throw new Conflict(table);
        }
    }

    private boolean isUnchanged() throws IOException {
        return store.versionOf(site.keyOf(path)).equals(version);
    }

    /** Gives what it holds afterwards, which is another run's manifest if that run came first, or has come since. */
    Manifest replace(Manifest next, Path scratch) throws IOException {
        Path file = Files.writeString(scratch.resolve("manifest.json"), RecordJson.GSON.toJson(next));
        store.write(site.keyOf(path), Upload.of(file), version);
        return read();
    }

    /** Removes it, unless another run has written it since it was last read. */
    void delete() throws IOException {
        store.delete(new Item(site.keyOf(path), 0, Instant.EPOCH, version));
    }

    /** Copies one of the table's files. Gives false if its owner has taken it away. */
    boolean fetch(Entry entry, Path copy) throws IOException {
        Optional<Item> item = store.find(site.keyOf(entry.path()));
        if (item.isEmpty()) {
            requireUnchanged();
            return false;
        }
        try (InputStream bytes = store.read(item.get(), 0).orElseThrow(() -> new Conflict(table))) {
            if (Files.copy(bytes, copy) != item.get().size()) {
                throw new EOFException(entry.path() + " was cut short");
            }
        }
        return true;
    }

    private Manifest parse(String json) {
        try {
            Manifest manifest = RecordJson.GSON.fromJson(json, Manifest.class);
            if (manifest != null && manifest.format() == Manifest.FORMAT) {
                return manifest;
            }
        } catch (JsonParseException damaged) {
            throw unreadable(damaged);
        }
        throw unreadable(null);
    }

    private DecantException unreadable(@Nullable Throwable cause) {
        return new DecantException(
                Failure.SERVICE,
                site.placeOf(path),
                "this record of loads has been edited, or is a later Decant's",
                "restore it or upgrade Decant; or delete it and the table's files, and load them again",
                cause);
    }
}
