package dev.decant.disk;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that processes have open for writing, as far as Linux tells this user. They are listed once, if asked for. */
public final class OpenFiles {
    private @Nullable Set<Path> written;

    public boolean hasWriter(Path file) throws IOException {
        if (written == null) {
            written = list();
        }
        return written.contains(file.toRealPath());
    }

    private static Set<Path> list() {
        Set<Path> files = new HashSet<>();
        for (File process : entriesOf(new File("/proc"))) {
            for (File descriptor : entriesOf(new File(process, "fd"))) {
                Path link = descriptor.toPath();
                try {
                    // The link's own permissions are the mode in which its file was opened.
                    if (Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE)) {
                        files.add(Files.readSymbolicLink(link));
                    }
                } catch (IOException closedMeanwhile) {
                    // It has no writer any more.
                }
            }
        }
        return files;
    }

    private static File[] entriesOf(File folder) {
        File[] entries = folder.listFiles();
        return entries == null ? new File[0] : entries;
    }
}
