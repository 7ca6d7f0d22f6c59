package dev.decant.dist;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Packs a folder as a tar.gz or a zip beside it, which every user may read whatever the builder's umask. */
final class Archives {
    private Archives() {}

    static void tar(Path folder) throws IOException {
        FileTime now = now();
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(create(folder + ".tar.gz")))) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Path file : filesIn(folder)) {
                TarArchiveEntry entry = new TarArchiveEntry(nameOf(file, folder));
                entry.setMode(modeOf(file));
                entry.setSize(entry.isDirectory() ? 0 : Files.size(file));
                entry.setModTime(now);
                add(tar, entry, file);
            }
        }
    }

    static void zip(Path folder) throws IOException {
        FileTime now = now();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(Path.of(folder + ".zip"))) {
            for (Path file : filesIn(folder)) {
                ZipArchiveEntry entry = new ZipArchiveEntry(nameOf(file, folder));
                entry.setUnixMode(modeOf(file));
                entry.setTime(now);
                entry.setMethod(entry.getName().endsWith(".jar") ? ZipArchiveEntry.STORED : ZipArchiveEntry.DEFLATED);
                add(zip, entry, file);
            }
        }
    }

    /** Not a fixed time: by a jar's time Java tells that its class-data archive is out of date. */
    private static FileTime now() {
        return FileTime.from(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.sorted().toList();
        }
    }

    private static String nameOf(Path file, Path folder) {
        return Objects.requireNonNull(folder.getParent()).relativize(file) + (Files.isDirectory(file) ? "/" : "");
    }

    private static int modeOf(Path file) {
        return (Files.isDirectory(file) ? UnixStat.DIR_FLAG : UnixStat.FILE_FLAG)
                | (Files.isExecutable(file) ? UnixStat.DEFAULT_DIR_PERM : UnixStat.DEFAULT_FILE_PERM);
    }

    private static OutputStream create(String file) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(Path.of(file)));
    }

    private static <E extends ArchiveEntry> void add(ArchiveOutputStream<E> archive, E entry, Path file)
            throws IOException {
        archive.putArchiveEntry(entry);
        if (!entry.isDirectory()) {
            Files.copy(file, archive);
        }
        archive.closeArchiveEntry();
    }
}
