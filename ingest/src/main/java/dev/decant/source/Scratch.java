package dev.decant.source;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A private folder of temporary files. It is made on first use, and removed on close or when the JVM is stopped. */
public final class Scratch {
    private static final int BUFFER_SIZE = 256 << 10;

    private final Path parent;
    private @Nullable Path folder;
    private @Nullable Thread cleaner;
    private int fileCount;
    private boolean isClosed;

    Scratch(Path parent) {
        this.parent = parent;
    }

    /** Copies the rest of the stream to a new file, which the caller may delete early. */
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

    void close() {
        Thread hook = delete();
        if (hook != null) {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException stopping) {
                // The hook is running already, and will find nothing to do.
            }
        }
    }

    private synchronized Path newFile() throws IOException {
        if (isClosed) {
            throw new IOException("the command has ended");
        }
        if (folder == null) {
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            // The hook comes first, so that a JVM which is stopping makes no folder that nothing would remove.
            cleaner = new Thread(this::delete, "decant-scratch");
            try {
                Runtime.getRuntime().addShutdownHook(cleaner);
            } catch (IllegalStateException stopping) {
                throw new IOException("the process was told to stop", stopping);
            }
            folder = Files.createTempDirectory(parent, "decant-");
        }
        return Files.createFile(folder.resolve(Integer.toString(fileCount++)));
    }

    private synchronized @Nullable Thread delete() {
        if (!isClosed && folder != null) {
            for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
                file.delete();
            }
            folder.toFile().delete();
        }
        isClosed = true;
        return cleaner;
    }
}
