package dev.decant.options;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The jq stage: a program that turns each record into rows. */
public final class JqOptions {
    @Option(
            names = "--jq",
            paramLabel = "PROGRAM",
            description = "Reshape or filter each record with this jq program. Each output is a row: an object, or"
                    + " an array that --columns names.")
    public @Nullable String program;

    @Option(names = "--jq-file", paramLabel = "FILE", description = "Read the jq program from a file.")
    public @Nullable Path file;

    public boolean isGiven() {
        return program != null || file != null;
    }
}
