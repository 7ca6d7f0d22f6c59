package dev.decant.source.transfer;

import dev.decant.error.Failures;
import dev.decant.flow.BlockStream;
import dev.decant.source.transfer.RawCache.Copy;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A download on its way into the cache, which other threads may read as it grows. */
public final class PartialDownload {
    private final Path partial;
    private final long expectedSize;
    private long received;
    private @Nullable Copy copy;
    private @Nullable Throwable failure;

    PartialDownload(Path partial, long expectedSize) {
        this.partial = partial;
        this.expectedSize = expectedSize;
    }

    /** The size of the whole file, or -1 while that is not known. */
    public synchronized long size() {
        return copy == null ? expectedSize : copy.size();
    }

    public synchronized boolean isWhole() {
        return copy != null;
    }

    /** Waits for its end. */
    public synchronized Copy whole() throws IOException {
        awaitBeyond(Long.MAX_VALUE);
        return Objects.requireNonNull(copy);
    }

    /** Its bytes from the start. Reading waits for those that have not come, and fails as the download does. */
    public synchronized InputStream open() throws IOException {
        Failures.rethrow(failure);
        return copy != null ? Files.newInputStream(copy.file()) : new Following(Files.newInputStream(partial));
    }

    synchronized void grow(long size) {
        received = size;
        notifyAll();
    }

    /** The step renames the file, so it must not come between {@link #open}'s choice of a name and its use. */
    synchronized Copy finish(Retries.Attempt<Copy> keeping) throws IOException {
        copy = keeping.run();
        notifyAll();
        return copy;
    }

    synchronized void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
        notifyAll();
    }

    private synchronized long awaitBeyond(long position) throws IOException {
        try {
            while (received <= position && copy == null && failure == null) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for a download");
        }
        Failures.rethrow(failure);
        return received;
    }

    private final class Following extends BlockStream {
        private final InputStream file;
        private long position;

        Following(InputStream file) {
            this.file = file;
        }

        @Override
        protected int readSome(byte[] target, int offset, int length) throws IOException {
            long ready = awaitBeyond(position) - position;
            int count = ready == 0 ? -1 : file.read(target, offset, (int) Math.min(length, ready));
            position += Math.max(count, 0);
            return count;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
