package dev.decant.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
    @TempDir
    Path folder;

    @Test
    void aPrivateFolderIsClosedToOthers() throws IOException {
        Path made = Disk.createPrivateFolder(folder.resolve("mine"));
        assertThat(Files.getPosixFilePermissions(made)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    /** Like Windows, a zip has no POSIX permissions and cannot open a folder. */
    @Test
    void aFileSystemThatIsNotPosixIsWrittenAndSynced() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", true))) {
            Path made = Disk.createPrivateFolder(zip.getPath("mine"));
            Path file = Files.writeString(made.resolve("part"), "rows");
            Disk.sync(file);
            Disk.sync(made);
            assertThat(Disk.isPosix(file)).isFalse();
            assertThat(Files.readString(file)).isEqualTo("rows");
        }
    }
}
