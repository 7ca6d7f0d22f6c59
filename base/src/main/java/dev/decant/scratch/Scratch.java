package dev.decant.scratch;

import dev.decant.disk.Disk;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A private folder of temporary files. It is made on first use, and deleted with all in it when it is closed or the
 * process is told to stop. Any thread may use it.
 */
public final class Scratch implements AutoCloseable {
    private static final int BUFFER_SIZE = 256 << 10;

    /** Workers are still running during shutdown, and may add a file to a folder that was just emptied. */
    private static final int ATTEMPTS = 5;

    private static final AtomicInteger NAMES = new AtomicInteger();

    private final Path parent;
    private @Nullable Path folder;
    private @Nullable OnExit deletion;
    private boolean isClosed;

    private Scratch(Path parent) {
        this.parent = parent;
    }

    /** One in the system's temporary folder. */
    public static Scratch create() {
        return in(Path.of(System.getProperty("java.io.tmpdir")));
    }

    public static Scratch in(Path parent) {
        return new Scratch(parent);
    }

    public synchronized Path folder() {
        try {
            if (isClosed) {
                throw new IOException("the command has ended");
            }
            if (folder == null) {
                deletion = deletion == null ? OnExit.run(this::close) : deletion;
                folder = makeFolder();
            }
            return folder;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Makes an empty file, which the caller may delete early. */
    public Path newFile() throws IOException {
        return Files.createFile(folder().resolve("file-" + NAMES.incrementAndGet()));
    }

    /** Copies the rest of a stream to a {@link #newFile new file}. */
    public Path copyOf(InputStream content) throws IOException {
        Path file = newFile();
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.WRITE)) {
            byte[] buffer = new byte[BUFFER_SIZE];
            for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
                out.write(buffer, 0, count);
            }
        }
        return file;
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        if (folder != null) {
            delete(folder);
            folder = null;
        }
        if (deletion != null) {
            deletion.close();
        }
    }

    /** Deletes as much as it can of a folder in which others may still be writing. */
    public static void delete(Path folder) {
        int attempt = 1;
        while (!delete(folder.toFile()) && attempt < ATTEMPTS) {
            attempt++;
        }
    }

    /** Not {@code createTempDirectory}, whose secure random numbers are slow to start. */
    private Path makeFolder() throws IOException {
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        return Disk.createPrivateFolder(parent.resolve(".decant-" + System.nanoTime() + "-" + NAMES.incrementAndGet()));
    }

    /** Links are not followed. */
    private static boolean delete(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            for (File child : children) {
                delete(child);
            }
        }
        return file.delete();
    }
}
