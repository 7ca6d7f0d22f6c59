package dev.decant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.sqlite.util.LibraryLoaderUtil;
import org.xerial.snappy.OSInfo;

/** A step of the launcher's build: unpacks the libraries that their jars would otherwise unpack at every start. */
final class NativeLibraries {
    private static final String DUCKDB_PREFIX = "libduckdb_java.so_";

    private NativeLibraries() {}

    /** Takes the folder to fill, and a copy of DuckDB's jar from which the libraries are then removed. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        String processor = System.getProperty("os.arch");

        String duckPlatform = mac ? "osx_universal" : "linux_" + processor.replace("aarch64", "arm64");
        copy(DUCKDB_PREFIX + duckPlatform, folder.resolve(System.mapLibraryName("duckdb_java")));
        String zstd = System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION);
        copy((mac ? "darwin/" : "linux/") + processor + "/" + zstd, folder.resolve(zstd));
        String snappy = System.mapLibraryName("snappyjava");
        copy(
                "org/xerial/snappy/native/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/" + snappy,
                folder.resolve(snappy));
        String sqlite = LibraryLoaderUtil.getNativeLibName();
        copy(LibraryLoaderUtil.getNativeLibResourcePath().substring(1) + "/" + sqlite, folder.resolve(sqlite));

        // DuckDB looks on the library path only if its jar holds no library.
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[1]));
                DirectoryStream<Path> libraries = Files.newDirectoryStream(jar.getPath("/"), DUCKDB_PREFIX + "*")) {
            for (Path library : libraries) {
                Files.delete(library);
            }
            hideFlightRecorder(jar.getPath("org/duckdb/JfrMemoryMonitor.class"));
        }
    }

    /**
     * The driver starts Java's flight recorder if it finds the class, which slows every start and has no switch. Given
     * another name of the same length, it does as on a Java that has none.
     */
    private static void hideFlightRecorder(Path monitor) throws IOException {
        String code = Files.readString(monitor, ISO_8859_1);
        Files.writeString(monitor, code.replace("jdk.jfr.FlightRecorder", "not.jfr.FlightRecorder"), ISO_8859_1);
    }

    private static void copy(String resource, Path file) throws IOException {
        try (InputStream library = ClassLoader.getSystemResourceAsStream(resource)) {
            if (library == null) {
                throw new NoSuchFileException(resource, null, "there is no library for this platform");
            }
            Files.copy(library, file);
        }
    }
}
