package dev.decant.output;

import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.scratch.Scratch;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** A file that is written beside its place, and renamed into it only once it is whole. */
final class AtomicFile implements AutoCloseable {
    private final Path target;
    private final Scratch scratch;

    /** The place is the file as the user named it. */
    AtomicFile(Path file, Place place) throws IOException {
        if (Files.isDirectory(file)) {
            throw DecantException.usage(place, "this is a folder", "give --out the name of a file");
        }
        target = Files.exists(file) ? file.toRealPath() : file;
        Path folder = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) {
            throw DecantException.usage(place, "its folder does not exist", "create the folder first");
        }
        if (!Files.isWritable(folder) || (Files.exists(target) && !Files.isWritable(target))) {
            throw new AccessDeniedException(place.input());
        }
        scratch = Scratch.in(folder);
    }

    /** Where to write meanwhile. */
    Path draft() {
        return scratch.folder().resolve("draft");
    }

    void commit() throws IOException {
        try (FileChannel written = FileChannel.open(draft(), StandardOpenOption.WRITE)) {
            written.force(false);
        }
        if (Files.exists(target) && Disk.isPosix(target)) {
            Files.setPosixFilePermissions(draft(), Files.getPosixFilePermissions(target));
        }
        Files.move(draft(), target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() {
        scratch.close();
    }
}
