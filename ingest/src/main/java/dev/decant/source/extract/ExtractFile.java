package dev.decant.source.extract;

import dev.decant.error.Failures;
import dev.decant.flow.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file of an extract, which one thread may read while another writes it. Its header then has the types that the
 * first rows suggest. If a later row needs another type, reading fails until {@link #settle} has been called.
 */
public final class ExtractFile {
    private final Path path;
    private long readable;
    private boolean isRetyped;
    private boolean hasEnded;
    private volatile boolean isAbandoned;
    private @Nullable Throwable failure;

    public ExtractFile(Path path) {
        this.path = path;
    }

    public Path path() {
        return path;
    }

    /** Called once the source has been read, or has failed. */
    public synchronized void end(@Nullable Throwable cause) {
        hasEnded = true;
        failure = cause;
        notifyAll();
    }

    /** Waits for the first rows, and says whether they are all. */
    public synchronized boolean awaitStart() throws IOException {
        while (readable == 0 && !hasEnded) {
            await();
        }
        Failures.rethrow(failure);
        return hasEnded && readable == 0;
    }

    /** Waits for the end, and says whether what has been read so far must be read again, under other types. */
    public synchronized boolean settle() throws IOException {
        while (!hasEnded) {
            await();
        }
        boolean wasRetyped = isRetyped && failure == null;
        isRetyped &= !wasRetyped;
        return wasRetyped;
    }

    /** Waits for the end. */
    public Path whole() throws IOException {
        awaitBeyond(Long.MAX_VALUE);
        return path;
    }

    /** Its bytes from the start. Reading waits for those that have not come. */
    public InputStream open() throws IOException {
        InputStream file = Files.newInputStream(path);
        return new BlockStream() {
            private long position;

            @Override
            protected int readSome(byte[] target, int offset, int length) throws IOException {
                int count = file.read(target, offset, (int) Math.min(length, awaitBeyond(position) - position));
                position += Math.max(count, 0);
                return count;
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    /** Lets so many bytes be read, all of which suit the header. */
    synchronized void grow(long size) {
        readable = size;
        notifyAll();
    }

    synchronized void retype() {
        isRetyped = true;
        notifyAll();
    }

    /** Whether its reader has been interrupted. */
    boolean isAbandoned() {
        return isAbandoned;
    }

    private synchronized long awaitBeyond(long position) throws IOException {
        while (readable <= position && !hasEnded && !isRetyped) {
            await();
        }
        Failures.rethrow(failure);
        if (isRetyped) {
            throw new IOException("a column has changed its type while it was read");
        }
        return hasEnded ? Long.MAX_VALUE : readable;
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void await() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException interrupted) {
            isAbandoned = true;
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for a database");
        }
    }
}
