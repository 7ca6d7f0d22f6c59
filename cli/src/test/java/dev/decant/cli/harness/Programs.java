package dev.decant.cli.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the outside programs that tests use, which {@code scripts/test} installs where it can. */
public final class Programs {
    private Programs() {}

    /** A missing program skips the test, except in CI, where it fails. */
    public static Path require(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(":"))
                .map(folder -> Path.of(folder).resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || System.getenv("CI") != null, name + " is not installed");
        return found.orElseThrow(() -> new AssertionError(name + " is not installed"));
    }
}
