package dev.decant.cli;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Spelling;
import dev.decant.source.Absence;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Says what was probably meant by an input that is no file. */
final class MissingFile {
    private MissingFile() {}

    /** Gives any other error back as it is. */
    static DecantException explain(DecantException error, Path workingFolder, Path project) {
        String name = error.place().input();
        if (Absence.of(error) != Absence.NO_FILE || name.contains("://")) {
            return error;
        }
        return remedy(name, workingFolder.toFile(), project.toFile())
                .map(remedy -> new DecantException(Failure.MISSING, error.place(), error.reason(), remedy, error))
                .orElse(error);
    }

    private static Optional<String> remedy(String name, File workingFolder, File project) {
        if (name.matches("[\\w.]+") && new File(project, "warehouse/" + name).isDirectory()) {
            return Optional.of("it is a table, which SQL reads, as in decant sql 'FROM " + name + "'; decant status "
                    + name + " lists its columns");
        }
        if (name.matches("\\$\\w+(/.*)?")) {
            return Optional.of("write a variable as ${name}, or as ${env.NAME} if it is the environment's");
        }
        if (name.matches("[–—].*")) {
            return Optional.of("an option starts with two plain hyphens");
        }
        if (name.matches("www\\..*|[\\w.-]+\\.(com|org|net|gov|io)/.*")) {
            return Optional.of("start a web address with https://");
        }
        if (name.matches("[\\w-]+: .*")) {
            return Optional.of("a request header follows --headers");
        }
        String folder = name.substring(0, name.lastIndexOf('/') + 1);
        String[] beside = (new File(folder).isAbsolute() ? new File(folder) : new File(workingFolder, folder)).list();
        String file = name.substring(folder.length());
        List<String> names = beside == null ? List.of() : List.of(beside);
        return names.stream()
                .filter(other -> other.startsWith(file + "."))
                .min(String::compareTo)
                .or(() -> Spelling.closest(file, names))
                // A file of another month or number is no slip of the keys.
                .filter(other -> digitsOf(other).equals(digitsOf(file)))
                .map(other -> "did you mean " + folder + other + "?");
    }

    private static String digitsOf(String name) {
        return name.replaceAll("\\D", "");
    }
}
