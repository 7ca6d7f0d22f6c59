package dev.decant.connectors.files;

import dev.decant.connectors.bucket.ObjectStore;
import dev.decant.connectors.bucket.ObjectStore.Item;
import dev.decant.connectors.bucket.ParallelRequests;
import dev.decant.connectors.bucket.Upload;
import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.connectors.files.RowsByInput.Portion;
import dev.decant.destination.Conflict;
import dev.decant.destination.Ledger;
import dev.decant.error.DecantException;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * One commit: it claims its paths in the manifest, writes and deletes the files, and then writes the manifest anew.
 * Each write depends on the version that was seen before the claim, so a run that has been overtaken stops at the first
 * file that its rival has written. Whatever a run leaves unfinished is under a claim, for the next to verify.
 */
final class Publication {
    private static final int MOST_TRIES = 20;

    private final ManifestFile file;
    private final ObjectStore store;
    private final Manifest found;
    private final PathClaims writer;
    private final Path scratch;
    private final Map<String, Item> present = new HashMap<>();

    /** Makes a portion's local file, which is deleted once it is sent. Several threads call it. */
    @FunctionalInterface
    interface Maker {
        Path make(Portion portion) throws IOException;
    }

    Publication(ManifestFile file, Manifest found, PathClaims writer, Path scratch) {
        this.file = file;
        this.store = file.store;
        this.found = found;
        this.writer = writer;
        this.scratch = scratch;
    }

    void publish(Schema schema, Ledger ledger, List<Entry> kept, List<Portion> portions, Maker maker)
            throws IOException {
        Set<String> owned = new HashSet<>(found.claim().paths());
        found.files().forEach(entry -> owned.add(entry.path()));
        Set<String> leaving = new TreeSet<>(owned);
        kept.forEach(entry -> leaving.remove(entry.path()));
        Set<String> paths = new TreeSet<>(leaving);
        for (Portion portion : portions) {
            paths.add(portion.entry().path());
            leaving.remove(portion.entry().path());
        }
        claim(paths, owned);
        try {
            List<Entry> files = new ArrayList<>(kept);
            files.addAll(ParallelRequests.map(portions, portion -> send(portion, maker.make(portion))));
            ParallelRequests.map(leaving.stream().filter(present::containsKey).toList(), this::delete);
            String id = UUID.randomUUID().toString();
            if (!file.replace(found.committing(id, schema, ledger, files), scratch)
                    .commits()
                    .contains(id)) {
                throw new Conflict(file.table);
            }
        } catch (Conflict conflict) {
            confess();
            throw conflict;
        }
    }

    private void claim(Set<String> paths, Set<String> owned) throws IOException {
        if (paths.isEmpty()) {
            return;
        }
        present.putAll(file.findAll(paths));
        for (String path : paths) {
            if (present.containsKey(path) && !owned.contains(path)) {
                file.requireUnchanged();
                throw DecantException.usage(
                        file.site.placeOf(path),
                        "there is a file already, which no load of " + file.table + " has written",
                        "move or delete it, or choose another --to or --layout");
            }
        }
        Manifest claiming = found.claiming(writer.id(), paths);
        Manifest stored = file.replace(claiming, scratch);
        if (!stored.claim().equals(claiming.claim()) || !stored.commits().equals(claiming.commits())) {
            throw new Conflict(file.table);
        }
    }

    private Entry send(Portion portion, Path local) throws IOException {
        Entry entry = portion.entry();
        Upload upload = Upload.of(local);
        Item old = present.get(entry.path());
        if (!store.put(file.site.keyOf(entry.path()), upload, old == null ? ObjectStore.ABSENT : old.version())) {
            throw new Conflict(file.table);
        }
        writer.touched().add(entry.path());
        if (portion.whole().isEmpty()) {
            Files.delete(local);
        }
        return entry.withDigest(upload.digest());
    }

    private String delete(String path) throws IOException {
        file.requireUnchanged();
        writer.touched().add(path);
        store.delete(Objects.requireNonNull(present.get(path)));
        return path;
    }

    /** The rival may have closed the claim before this run's last change, which must then be claimed anew. */
    private void confess() throws IOException {
        Manifest latest = file.read();
        for (int tries = 0; tries < MOST_TRIES && !latest.claim().paths().containsAll(writer.touched()); tries++) {
            latest = file.replace(latest.claiming(writer.id(), writer.touched()), scratch);
        }
    }
}
