package dev.decant.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.decant.retry.Backoff;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** The few operations on files that {@link Files} lacks. */
public final class Disk {
    private static final int LONGEST_PAUSE_MILLISECONDS = 50;

    private Disk() {}

    /** What a folder holds; nothing if it is not there. */
    public static List<Path> list(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(entries::add);
        } catch (NoSuchFileException e) {
            return List.of();
        }
        return entries;
    }

    /** Deletes a file or a whole folder, if it is there, without following links. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path entry : list(path)) {
                delete(entry);
            }
        }
        Files.deleteIfExists(path);
    }

    /** The bytes in a file or a whole folder; none if it is not there. */
    public static long size(Path path) throws IOException {
        if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
            return path.toFile().length();
        }
        long bytes = 0;
        for (Path entry : list(path)) {
            bytes += size(entry);
        }
        return bytes;
    }

    /** Waits until a file's bytes, or a folder's entries, would survive a power cut. */
    public static void sync(Path path) throws IOException {
        // Windows cannot open a folder, and flushes only what is open for writing.
        if (isPosix(path) || !Files.isDirectory(path)) {
            try (FileChannel channel = FileChannel.open(path, isPosix(path) ? READ : WRITE)) {
                channel.force(true);
            }
        }
    }

    /**
     * Waits for the lock on a file, which goes when its channel is closed. It asks again and again, since the system
     * fails a blocking wait as a deadlock whenever any threads of two processes wait for each other's locks.
     */
    public static void lock(FileChannel channel) throws IOException {
        for (int tries = 1; channel.tryLock() == null; tries++) {
            Backoff.sleep(Backoff.ofMillis(1, LONGEST_PAUSE_MILLISECONDS).after(tries), "another process");
        }
    }

    /** Creates a folder that only its owner may enter. On Windows it has the rights of its parent. */
    public static Path createPrivateFolder(Path folder) throws IOException {
        return isPosix(folder)
                ? Files.createDirectory(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectory(folder);
    }

    /** A path with the separator that patterns and the names of inputs have on every system. */
    public static String withSlashes(String path) {
        return path.replace(File.separatorChar, '/');
    }

    /** Whether files there have POSIX's permissions and attributes. */
    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
