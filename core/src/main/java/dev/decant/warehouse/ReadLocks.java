package dev.decant.warehouse;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.decant.duckdb.Cancellation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Which commits of the catalog queries are reading. A query holds commit N by a shared lock on byte N of one empty
 * file, so holding writes nothing, and ends with the process. Since closing any channel to a file drops all of a
 * process's locks on it, the process shares one channel for as long as it holds anything.
 */
final class ReadLocks {
    private static final Map<Path, ReadLocks> OPEN = new HashMap<>();

    private final Path file;
    private final FileChannel channel;
    private final NavigableMap<Long, Held> commits = new TreeMap<>();

    private static final class Held {
        final FileLock lock;
        int queries;

        Held(FileLock lock) {
            this.lock = lock;
        }
    }

    private ReadLocks(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Holds a commit, which must be the newest, and stay so until this returns. */
    static Closeable hold(Folders folders, long commit) throws IOException {
        if (!Files.exists(folders.holds())) {
            // A copy that has lost its empty files; there is nothing to lock until it is next written to.
            return () -> {};
        }
        synchronized (OPEN) {
            ReadLocks holds = open(folders);
            try {
                Held held = holds.commits.get(commit);
                if (held == null) {
                    // An interrupt would close the channel, and so end the locks of all other queries.
                    held = new Held(Cancellation.shield(() -> holds.channel.lock(commit, 1, true)));
                    holds.commits.put(commit, held);
                }
                held.queries++;
            } finally {
                holds.closeIfIdle();
            }
            return () -> holds.release(commit);
        }
    }

    /** Whether a query still reads a commit older than this one. No query can begin to. */
    static boolean anyBefore(Folders folders, long commit) throws IOException {
        if (commit == 0) {
            return false;
        }
        synchronized (OPEN) {
            ReadLocks holds = open(folders);
            try {
                if (holds.commits.lowerKey(commit) != null) {
                    return true;
                }
                try (FileLock probe = holds.channel.tryLock(0, commit, false)) {
                    return probe == null;
                }
            } finally {
                holds.closeIfIdle();
            }
        }
    }

    /** Makes the file that queries lock, since they themselves leave no files. */
    static void create(Folders folders) throws IOException {
        synchronized (OPEN) {
            open(folders).closeIfIdle();
        }
    }

    private static ReadLocks open(Folders folders) throws IOException {
        Path file = folders.locks().toRealPath().resolve(folders.holds().getFileName());
        ReadLocks holds = OPEN.get(file);
        if (holds == null) {
            boolean readOnly = Files.exists(file) && !Files.isWritable(file);
            holds = new ReadLocks(
                    file, readOnly ? FileChannel.open(file) : FileChannel.open(file, CREATE, READ, WRITE));
            OPEN.put(file, holds);
        }
        return holds;
    }

    private void release(long commit) throws IOException {
        synchronized (OPEN) {
            Held held = commits.get(commit);
            if (held != null && --held.queries == 0) {
                commits.remove(commit);
                held.lock.release();
                closeIfIdle();
            }
        }
    }

    private void closeIfIdle() throws IOException {
        if (commits.isEmpty()) {
            OPEN.remove(file);
            channel.close();
        }
    }
}
