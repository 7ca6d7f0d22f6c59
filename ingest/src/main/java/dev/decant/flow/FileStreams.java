package dev.decant.flow;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.MemoryMappedFileInputStream;

/** Opens local files. A large one is mapped into memory piece by piece, which is several times as quick as reading. */
public final class FileStreams {
    /** The size of a piece. No smaller file is mapped. */
    public static final int MAPPED_BYTES = 8 << 20;

    private FileStreams() {}

    /** Gives the bytes that the file had at this size, though it may grow meanwhile. */
    public static InputStream open(Path file, long size) throws IOException {
        InputStream bytes = size > MAPPED_BYTES && canMap(file) ? new Mapped(file, size) : Files.newInputStream(file);
        // The files of /proc claim to have no bytes.
        return size > 0 ? new BoundedStream(bytes, size) : bytes;
    }

    /** Some network and user-space file systems refuse. */
    private static boolean canMap(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.map(FileChannel.MapMode.READ_ONLY, 0, 1);
            return true;
        } catch (IOException | UnsupportedOperationException refused) {
            return false;
        }
    }

    /** Its methods are synchronized because touching memory that another thread has unmapped would crash Java. */
    private static final class Mapped extends BlockStream {
        private final FileChannel channel;
        private final InputStream source;
        private final long size;

        Mapped(Path file, long size) throws IOException {
            this.size = size;
            this.channel = FileChannel.open(file);
            this.source = MemoryMappedFileInputStream.builder()
                    .setPath(file)
                    .setBufferSize(MAPPED_BYTES)
                    .get();
        }

        @Override
        protected synchronized int readSome(byte[] target, int offset, int length) throws IOException {
            requireSize();
            int count = source.read(target, offset, length);
            requireSize();
            return count;
        }

        /** Memory that is mapped past the end of a file reads as zeros, or faults. */
        private void requireSize() throws IOException {
            if (channel.size() < size) {
                throw new IOException("the file was cut short while it was being read");
            }
        }

        /** It never waits, and the bound around it knows how much is left. */
        @Override
        public int available() {
            return Integer.MAX_VALUE;
        }

        @Override
        public synchronized void close() throws IOException {
            try (channel) {
                source.close();
            }
        }
    }
}
