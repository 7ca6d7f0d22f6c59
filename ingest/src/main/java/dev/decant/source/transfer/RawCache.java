package dev.decant.source.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A project's downloads, a folder for each. Any number of threads and processes may use it at once. */
public final class RawCache {
    /** A file lock keeps out other processes, but not the threads of this one. */
    private static final Map<String, Lock> LOCKS = new ConcurrentHashMap<>();

    private final Path folder;
    private final int retryLimit;
    private final Reporter reporter;

    /**
     * A whole download. Its file is never written to again.
     *
     * @param stamp a hash of the content
     */
    public record Copy(Path file, long size, String stamp) {}

    public RawCache(Path project, int retryLimit, Reporter reporter) {
        this.folder = project.resolve(".decant").resolve("raw");
        this.retryLimit = retryLimit;
        this.reporter = reporter;
    }

    /** Returns the file's present content: the copy at hand if the server vouches for it, or else a new one. */
    public Copy fetch(RemoteFile file) throws IOException {
        byte[] identity = file.identity().getBytes(UTF_8);
        String key = HexFormat.of()
                .formatHex(Hashing.xxh3_128().hashBytesTo128Bits(identity).toByteArray());
        Path entry = Files.createDirectories(folder.resolve(key));
        Lock lock = LOCKS.computeIfAbsent(key, unused -> new ReentrantLock());
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for another download");
        }
        try (FileChannel lockFile = FileChannel.open(entry.resolve(CacheEntry.LOCK), CREATE, WRITE)) {
            lockFile.lock();
            return new CacheEntry(entry, file, new Retries(file.name(), retryLimit), reporter).refresh();
        } finally {
            lock.unlock();
        }
    }
}
