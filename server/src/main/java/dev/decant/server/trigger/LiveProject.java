package dev.decant.server.trigger;

import static java.util.stream.Collectors.joining;

import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.options.TemplateOptions;
import dev.decant.project.InvalidProject;
import dev.decant.project.ModelFiles;
import dev.decant.project.Project;
import dev.decant.serve.ServerContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The last sound version of the project file, and what is wrong with the present one. */
final class LiveProject {
    /** An editor may save in several writes, and the first part alone may be a sound project. */
    private static final Duration QUIET = Duration.ofMillis(500);

    private final ServerContext context;
    private volatile Project project;
    private volatile List<DecantException> mistakes = List.of();
    private List<Path> files;
    private String stampRead;
    private String stampSeen;
    private Instant seenSince = Instant.EPOCH;

    LiveProject(ServerContext context) throws IOException, InvalidProject {
        this.context = context;
        files = List.of(context.folder().resolve(Project.FILE));
        stampRead = stamp();
        stampSeen = stampRead;
        boolean exists =
                Files.exists(files.get(0)) || Files.exists(context.folder().resolve("decant.yml"));
        project = exists
                ? read()
                : Project.empty(context.folder(), new TemplateOptions(), context.environment(), context.secrets());
    }

    Project project() {
        return project;
    }

    List<DecantException> mistakes() {
        return mistakes;
    }

    /** Reads the file again if it, or a program that it names, has changed. */
    void refresh(Instant now) {
        String stamp = stamp();
        if (!stamp.equals(stampSeen)) {
            stampSeen = stamp;
            seenSince = now;
        } else if (Duration.between(seenSince, now).abs().compareTo(QUIET) >= 0
                && (!stamp.equals(stampRead) || !mistakes.isEmpty())) {
            // What a mistake lacks may be another file, so a broken project is tried again unchanged.
            stampRead = stamp;
            seenSince = now;
            reload();
        }
    }

    private void reload() {
        try {
            project = read();
            mistakes = List.of();
            context.reporter().note(Project.FILE + " reloaded");
        } catch (InvalidProject invalid) {
            refuse(invalid.mistakes());
        } catch (IOException | RuntimeException e) {
            refuse(List.of(Failures.explain(e)));
        }
    }

    private void refuse(List<DecantException> found) {
        if (!found.toString().equals(mistakes.toString())) {
            found.forEach(context.errors());
            context.reporter().warn(Place.of(Project.FILE), "its last good version keeps running", "");
        }
        mistakes = found;
    }

    private Project read() throws IOException, InvalidProject {
        TemplateOptions flags = new TemplateOptions();
        flags.vars = context.options().vars;
        Project read = Project.read(context.folder(), flags, context.environment(), context.secrets());
        Stream<Path> programs = read.tables().stream()
                .flatMap(table -> Stream.concat(
                        Stream.ofNullable(table.options().sql.file), Stream.ofNullable(table.options().jq.file)));
        List<Path> named = Stream.concat(Stream.of(files.get(0)), programs).toList();
        if (!named.equals(files)) {
            files = named;
            // Only the project file's own stamp is from before the reading.
            stampRead = stampRead.lines().findFirst().orElse("") + "\n" + stampOf(named.subList(1, named.size()))
                    + modelFiles();
        }
        return read;
    }

    private String stamp() {
        return stampOf(files) + modelFiles();
    }

    private String modelFiles() {
        try {
            return ModelFiles.in(context.folder()).toString();
        } catch (IOException unreadable) {
            // Reading the project then reports it.
            return unreadable.toString();
        }
    }

    private static String stampOf(List<Path> files) {
        return files.stream()
                .map(Path::toFile)
                .map(file -> file.lastModified() + " " + file.length() + "\n")
                .collect(joining());
    }
}
