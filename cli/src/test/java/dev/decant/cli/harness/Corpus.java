package dev.decant.cli.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The real sample files, which are kept outside the repository. */
public final class Corpus {
    private Corpus() {}

    /** The absolute path of a file or folder in the corpus; skips the calling test if there is no corpus. */
    public static Path path(String name) {
        String folder = System.getenv().getOrDefault("DECANT_CORPUS", "");
        assumeTrue(
                !folder.isEmpty() && Files.isDirectory(Path.of(folder)),
                "set DECANT_CORPUS to the folder of sample files to run this test");
        return Path.of(folder, name).toAbsolutePath();
    }

    /** The file of this name, in whichever folder of the corpus it lies. */
    public static Path named(String name) throws IOException {
        try (Stream<Path> files = Files.walk(path(""), 2)) {
            return files.filter(file -> file.endsWith(name)).findFirst().orElseThrow();
        }
    }
}
