package dev.decant.options;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Options of the unpack stage: which members of an archive to read, and how much to put up with. */
@SuppressWarnings("serial") // Its collections are the JDK's own, which are serializable.
public final class UnpackOptions implements Serializable {
    /** How the names of compressed files end, as the alternatives of a regular expression. */
    public static final String COMPRESSION_ENDINGS = "gz|bz2|xz|zst|lz4";

    @Option(
            names = "--members",
            paramLabel = "GLOB",
            description =
                    "Read only the archive members, or the database's tables, that match. Default: all that may be data.")
    public List<String> members = new ArrayList<>();

    @Option(
            names = "--max-archive-depth",
            paramLabel = "DEPTH",
            description = "How deep archives may lie inside each other. Default: 5.")
    public int maxArchiveDepth = 5;

    @Option(
            names = "--max-members",
            paramLabel = "COUNT",
            description = "The most members to accept in an archive, nested ones included. Default: 100000.")
    public int maxMembers = 100_000;

    @Option(
            names = "--max-expansion",
            paramLabel = "FACTOR",
            description = "How many times its own size an archive may unpack to, once past 1 GiB. Default: 1000.")
    public int maxExpansion = 1000;
}
