package dev.decant.source.transfer;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.decant.report.Reporter;
import dev.decant.source.transfer.RawCache.Copy;
import dev.decant.source.transfer.RemoteFile.Transfer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The folder of one download, while its lock is held. Bytes gather in {@code partial}, which is renamed after its
 * hash once it is whole; {@code state} says which version each is, and is replaced in one step. A process that dies
 * between any two steps leaves a folder that the next can trust.
 */
final class CacheEntry {
    static final String LOCK = "lock";
    static final String NAME = "name";

    private static final String STATE = "state";
    private static final String PARTIAL = "partial";
    private static final String HASH = "hash";
    private static final String SIZE = "size";
    private static final String VERSION = "version";
    private static final String PARTIAL_VERSION = "partial-version";
    private static final int MOST_RESTARTS = 3;

    /** A download that has come this far is worth reading before its end. A smaller one is cheaper to hash again than to flush. */
    private static final int LARGE_BYTES = 1 << 20;

    private final Path folder;
    private final Path partial;
    private final RemoteFile file;
    private final Retries retries;
    private final Reporter reporter;
    private final Properties state;
    private final Consumer<PartialDownload> early;

    CacheEntry(Path folder, RemoteFile file, Retries retries, Reporter reporter, Consumer<PartialDownload> early)
            throws IOException {
        this.early = early;
        this.folder = folder;
        this.partial = folder.resolve(PARTIAL);
        this.file = file;
        this.retries = retries;
        this.reporter = reporter;
        this.state = stateIn(folder);
    }

    static Properties stateIn(Path folder) throws IOException {
        Properties state = new Properties();
        if (Files.exists(folder.resolve(STATE))) {
            try (InputStream in = Files.newInputStream(folder.resolve(STATE))) {
                state.load(in);
            }
        }
        return state;
    }

    static void rename(Path folder, String name) throws IOException {
        Properties state = stateIn(folder);
        state.setProperty(NAME, name);
        if (name.contains("${env.")) {
            // The name may come to stand for another file, whose server must not be asked about this one's version.
            state.remove(VERSION);
            state.remove(PARTIAL_VERSION);
        }
        save(folder, state);
    }

    Copy refresh() throws IOException {
        Copy copy = wholeCopy(folder, state);
        String version = state.getProperty(VERSION, RemoteFile.UNKNOWN_VERSION);
        String partialVersion = state.getProperty(PARTIAL_VERSION, RemoteFile.UNKNOWN_VERSION);
        long partialSize = partialVersion.isEmpty() ? 0 : partial.toFile().length();
        if (partialSize > 0 || copy == null || version.isEmpty()) {
            return download(retries.call(() -> file.open(partialSize, partialVersion)));
        }
        Optional<Transfer> changed = retries.call(() -> file.openUnless(version));
        return changed.isPresent() ? download(changed.get()) : copy;
    }

    static @Nullable Copy wholeCopy(Path folder, Properties state) throws IOException {
        String hash = state.getProperty(HASH, "");
        Path content = folder.resolve(hash);
        long size = content.toFile().length();
        boolean isWhole = Files.isRegularFile(content) && Long.toString(size).equals(state.getProperty(SIZE));
        if (isWhole && size < LARGE_BYTES) {
            isWhole = hash.equals(hexOf(Hashing.xxh3_128().hashStream().putBytes(Files.readAllBytes(content))));
        }
        return isWhole ? new Copy(content, size, hash) : null;
    }

    private Copy download(Transfer first) throws IOException {
        Transfer transfer = first;
        for (int restarts = 0; restarts < MOST_RESTARTS; restarts++) {
            if (restarts > 0) {
                transfer = retries.call(() -> file.open(0, RemoteFile.UNKNOWN_VERSION));
            }
            PartialDownload arrival = new PartialDownload(partial, transfer.size());
            try (Download download = new Download(file, transfer, retries, true)) {
                String hash = receive(download, transfer.start(), arrival);
                return arrival.finish(() -> keep(hash, download.version()));
            } catch (Download.Changed changed) {
                // Whoever has begun to read it cannot start over.
                arrival.fail(Download.keepsChanging(file));
                reporter.note(file.name() + " changed during its download, which starts over");
            } catch (IOException | RuntimeException | Error failure) {
                arrival.fail(failure);
                throw failure;
            }
        }
        throw Download.keepsChanging(file);
    }

    /** Completes the partial file, and returns its hash. */
    private String receive(Download download, long start, PartialDownload arrival) throws IOException {
        byte[] buffer = new byte[download.size() >= 0 && download.size() < LARGE_BYTES ? 16 << 10 : 256 << 10];
        long size = start;
        HashStream128 hash = Hashing.xxh3_128().hashStream();
        try (FileChannel out = FileChannel.open(partial, CREATE, READ, WRITE)) {
            // The bytes of another version must be gone before the state names this one.
            out.truncate(start);
            String version = download.version();
            state.setProperty(PARTIAL_VERSION, version);
            saveState();
            for (int count = out.read(ByteBuffer.wrap(buffer)); count > 0; count = out.read(ByteBuffer.wrap(buffer))) {
                hash.putBytes(buffer, 0, count);
            }
            boolean isMeasured = download.size() >= 0;
            reporter.expectDownload(isMeasured ? download.size() - start : 0);
            for (int count = download.read(buffer); count >= 0; count = download.read(buffer)) {
                if (!download.version().equals(version)) {
                    version = download.version();
                    state.setProperty(PARTIAL_VERSION, version);
                    saveState();
                }
                hash.putBytes(buffer, 0, count);
                for (ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, count); bytes.hasRemaining(); ) {
                    out.write(bytes);
                }
                reporter.download(count, isMeasured);
                size += count;
                arrival.grow(size);
                if (size >= LARGE_BYTES) {
                    early.accept(arrival);
                }
            }
            arrival.grow(size);
            if (size >= LARGE_BYTES) {
                out.force(false);
            }
        }
        return hexOf(hash);
    }

    private static String hexOf(HashStream128 hash) {
        return HexFormat.of().formatHex(hash.get().toByteArray());
    }

    private Copy keep(String hash, String version) throws IOException {
        Path content = Files.move(partial, folder.resolve(hash), ATOMIC_MOVE);
        long size = Files.size(content);
        state.remove(PARTIAL_VERSION);
        state.setProperty(HASH, hash);
        state.setProperty(SIZE, Long.toString(size));
        state.setProperty(VERSION, version);
        saveState();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (!entry.equals(content) && !entry.endsWith(LOCK) && !entry.endsWith(STATE)) {
                    Files.delete(entry);
                }
            }
        }
        return new Copy(content, size, hash);
    }

    private void saveState() throws IOException {
        state.setProperty(NAME, file.name());
        save(folder, state);
    }

    private static void save(Path folder, Properties state) throws IOException {
        Path next = folder.resolve(STATE + ".new");
        try (OutputStream out = Files.newOutputStream(next)) {
            state.store(out, null);
        }
        Files.move(next, folder.resolve(STATE), ATOMIC_MOVE);
    }
}
