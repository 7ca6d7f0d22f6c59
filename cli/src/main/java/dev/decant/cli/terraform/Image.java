package dev.decant.cli.terraform;

import static java.util.stream.Collectors.joining;

import dev.decant.disk.Disk;
import dev.decant.project.Outline;
import dev.decant.project.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The image that jobs run: Decant, the project file, and the local files that it names. */
final class Image {
    /** The base image has given the first one to a user of its own. */
    static final int USER_ID = 1001;

    private static final String DOCKERFILE = """
            # Build it in the project's folder, naming an unpacked release of Decant or an installed one:
            #   docker build --platform linux/amd64 --build-context decant=RELEASE -f THIS_FILE -t IMAGE .
            FROM eclipse-temurin:21-jre
            RUN useradd --create-home --uid %d decant && install -d -o decant /project
            COPY --from=decant . /opt/decant
            USER decant

            # The first command fills the cache, so that no job has to.
            ENV DECANT_CACHE=/home/decant/.cache/decant
            RUN /opt/decant/bin/decant %s

            # Dockerfile.dockerignore lets in only the files that decant.yaml names.
            COPY --chown=decant . /project
            WORKDIR /project
            ENTRYPOINT ["/opt/decant/bin/decant"]
            CMD ["run"]
            """;

    private Image() {}

    static String dockerfile(List<Table> tables) {
        boolean usesSpark =
                tables.stream().anyMatch(table -> table.options().engine.engine.matches("(?i)spark.*"));
        return DOCKERFILE.formatted(
                USER_ID, usesSpark ? "sql --engine spark 'SELECT 1' && rm -rf /home/decant/.m2" : "--version");
    }

    /** It lists what is let in, so that no key or data beside the project file reaches a registry by accident. */
    static String ignoreFile(Outline outline) {
        return outline.tables().stream()
                .flatMap(table -> filesOf(table, outline).stream())
                .filter(file -> file.startsWith(outline.folder()))
                .map(file -> Disk.withSlashes(outline.folder().relativize(file).toString()))
                .map(name -> "!" + name.replaceAll("\\{[^}]*}", "*").replaceAll("[\\p{Cntrl}\\\\]", "?") + "\n")
                .distinct()
                .collect(joining("", "*\n!decant.yaml\n", "warehouse\n.decant\n"));
    }

    /** The local files and globs that a table reads, other than a private key. */
    static List<Path> filesOf(Table table, Outline outline) {
        Stream<Path> sources = Stream.concat(
                        outline.project().locationsOf(table), Stream.ofNullable(table.options().source.knownHosts))
                .filter(source -> !source.contains("://") && !outline.isUnknown(source))
                .map(source -> source.startsWith("~") ? Path.of("/", source) : Path.of(source));
        return Stream.concat(sources, Stream.of(table.options().jq.file, table.options().sql.file))
                .filter(Objects::nonNull)
                .map(file -> outline.folder().resolve(file).normalize())
                .toList();
    }
}
