package dev.decant.project;

import dev.decant.disk.Disk;
import dev.decant.error.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The SQL files under a project's {@code models/}. Each defines the table of its name, whatever folder it is in. */
public final class ModelFiles {
    static final String FOLDER = "models";

    private static final String SUFFIX = ".sql";

    private ModelFiles() {}

    /** Lists them in the order of their paths. Hidden files and folders, which editors make, are left out. */
    public static List<Path> in(Path project) throws IOException {
        Path models = project.resolve(FOLDER);
        if (!Files.isDirectory(models)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(models, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> {
                        String name = "/" + nameOf(path, models).toLowerCase(Locale.ROOT);
                        return name.endsWith(SUFFIX) && !name.contains("/.") && !Files.isDirectory(path);
                    })
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** The table's name as the file spells it. */
    static String stemOf(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.length() - SUFFIX.length());
    }

    static Place placeOf(Path file, Path project) {
        return Place.of(nameOf(file, project));
    }

    /** The key that a table would have if it named the file itself. */
    static Yaml.Entry keyFor(Path file, Path project) {
        Place place = placeOf(file, project);
        return new Yaml.Entry(
                place, "sql-file", new Yaml.Scalar(place, place.input().replace("${", "$${"), List.of()));
    }

    private static String nameOf(Path file, Path folder) {
        return Disk.withSlashes(folder.relativize(file).toString());
    }
}
