package dev.decant.source.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.decant.disk.Disk;
import dev.decant.report.Reporter;
import dev.decant.report.UrlPasswords;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** A project's downloads, a folder for each. Any number of threads and processes may use it at once. */
public final class RawCache {
    /** A file lock keeps out other processes, but not the threads of this one. */
    private static final Map<String, Lock> LOCKS = new ConcurrentHashMap<>();

    /** The projects that this process has been through, since that reads a file for each download. */
    private static final Set<Path> HIDDEN_IN = new HashSet<>();

    /**
     * A whole download. Its file is never written to again.
     *
     * @param stamp a hash of the content
     */
    public record Copy(Path file, long size, String stamp) {}

    private RawCache() {}

    /** Removes a project's downloads, waiting for those under way, and returns the number of bytes freed. */
    public static long clear(Path project) throws IOException {
        long freed = 0;
        for (File entry : filesIn(folderIn(project))) {
            freed += entry.isDirectory() ? locked(entry.toPath(), lock -> remove(entry.toPath(), lock)) : 0;
        }
        return freed;
    }

    /** The whole downloads by their names. A name that has stood for several files, behind a secret, is left out. */
    public static Map<String, Copy> wholeCopies(Path project) throws IOException {
        Map<String, Copy> copies = new HashMap<>();
        Set<String> ambiguous = new HashSet<>();
        for (File entry : filesIn(folderIn(project))) {
            Properties state = CacheEntry.stateIn(entry.toPath());
            Copy copy = CacheEntry.wholeCopy(entry.toPath(), state);
            String name = UrlPasswords.removeFromUrl(state.getProperty(CacheEntry.NAME, ""));
            if (copy != null && copies.put(name, copy) != null) {
                ambiguous.add(name);
            }
        }
        copies.keySet().removeAll(ambiguous);
        return copies;
    }

    /**
     * Returns the file's present content: the copy at hand if the server vouches for it, or else a new one.
     *
     * @param early is offered a large download, again and again, while it is under way
     */
    public static Copy fetch(
            Path project, RemoteFile file, Retries retries, Reporter reporter, Consumer<PartialDownload> early)
            throws IOException {
        Path entry = entryFor(project, file.identity());
        if (file.name().contains(UrlPasswords.HIDDEN) && !Files.exists(entry)) {
            hideCredentials(project);
            // This fails, harmlessly, unless such a download is waiting.
            entryFor(project, file.name()).toFile().renameTo(entry.toFile());
        }
        return locked(entry, lock -> new CacheEntry(entry, file, retries, reporter, early).refresh());
    }

    /**
     * Takes out of the downloads' names the credentials that an earlier Decant left in them. Since a name is part of a
     * download's identity, each then waits under its name alone for the next fetch to claim it.
     */
    public static synchronized void hideCredentials(Path project) throws IOException {
        if (!HIDDEN_IN.add(project)) {
            return;
        }
        for (File entry : filesIn(folderIn(project))) {
            Path folder = entry.toPath();
            String name = CacheEntry.stateIn(folder).getProperty(CacheEntry.NAME, "");
            String hidden = UrlPasswords.removeFromUrl(name);
            if (!hidden.equals(name)) {
                locked(folder, lock -> {
                    CacheEntry.rename(folder, hidden);
                    return entry.renameTo(entryFor(project, hidden).toFile());
                });
            }
        }
    }

    private static Path entryFor(Path project, String identity) {
        byte[] hash =
                Hashing.xxh3_128().hashBytesTo128Bits(identity.getBytes(UTF_8)).toByteArray();
        return folderIn(project).resolve(HexFormat.of().formatHex(hash));
    }

    private static <T> T locked(Path entry, UnderLock<T> work) throws IOException {
        Lock lock = LOCKS.computeIfAbsent(entry.getFileName().toString(), unused -> new ReentrantLock());
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for another download");
        }
        try {
            while (true) {
                Path lockFile = Files.createDirectories(entry).resolve(CacheEntry.LOCK);
                try (FileChannel channel = FileChannel.open(lockFile, CREATE, WRITE)) {
                    Disk.lock(channel);
                    if (channel.size() == 0) {
                        return work.run(channel);
                    }
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** A byte in the deleted lock file tells those who were waiting for it to make a new one. */
    private static long remove(Path entry, FileChannel lock) throws IOException {
        long freed = 0;
        for (File file : filesIn(entry)) {
            if (!file.getName().equals(CacheEntry.LOCK)) {
                freed += file.length();
                Files.delete(file.toPath());
            }
        }
        Files.delete(entry.resolve(CacheEntry.LOCK));
        lock.write(ByteBuffer.allocate(1));
        // This fails, rightly, if another download has moved in already.
        entry.toFile().delete();
        return freed;
    }

    private static File[] filesIn(Path folder) {
        return Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]);
    }

    private static Path folderIn(Path project) {
        return project.resolve(".decant").resolve("raw");
    }

    private interface UnderLock<T> {
        T run(FileChannel lock) throws IOException;
    }
}
