package dev.decant.output;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A private folder that is deleted with its contents when it is closed, or when the process is interrupted. */
public final class Scratch implements AutoCloseable {
    private static final Set<Scratch> OPEN = ConcurrentHashMap.newKeySet();

    /** Workers are still running during shutdown, and may add a file to a folder that was just emptied. */
    private static final int ATTEMPTS = 5;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Scratch::close)));
    }

    private final Path folder;

    private Scratch(Path folder) {
        this.folder = folder;
    }

    /** Makes one in the system's temporary folder. */
    public static Scratch create() throws IOException {
        return in(Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** Not {@code createTempDirectory}, whose secure random numbers are slow to start. */
    static Scratch in(Path parent) throws IOException {
        Scratch scratch = new Scratch(Files.createDirectory(
                parent.resolve(".decant-" + System.nanoTime()),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))));
        OPEN.add(scratch);
        return scratch;
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        int attempt = 1;
        while (!delete(folder.toFile()) && attempt < ATTEMPTS) {
            attempt++;
        }
        OPEN.remove(this);
    }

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
