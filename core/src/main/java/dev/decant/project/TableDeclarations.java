package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.TableOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a project's tables: those under {@code tables:}, and then the other model files. */
final class TableDeclarations {
    private final Path folder;
    private final Names names;
    private final Set<String> overridden;
    private final Yaml.@Nullable Entry destination;
    private final ProjectErrors mistakes;
    private final List<Path> modelFiles;
    private final Map<String, OptionKey> keys = OptionKey.allOf(new TableOptions());
    private final Map<TableName, Table> tables = new LinkedHashMap<>();

    /**
     * Lists the model files.
     *
     * @param overridden the variables that {@code --var} sets
     * @param destination the project's {@code to}, for the tables that have none
     */
    TableDeclarations(
            Path folder, Names names, Set<String> overridden, Yaml.@Nullable Entry destination, ProjectErrors mistakes)
            throws IOException {
        this.folder = folder;
        this.names = names;
        this.overridden = overridden;
        this.destination = destination;
        this.mistakes = mistakes;
        this.modelFiles = ModelFiles.in(folder);
    }

    Map<TableName, Table> read(List<Yaml.Entry> declarations) {
        for (Yaml.Entry declaration : declarations) {
            mistakes.check(declaration.place(), () -> addDeclared(declaration));
        }
        Set<Path> taken = new HashSet<>();
        tables.values().stream()
                .flatMap(table -> Stream.ofNullable(table.options().sql.file))
                .forEach(file -> taken.add(file.normalize()));
        for (Path file : modelFiles) {
            if (!taken.contains(file.normalize())) {
                mistakes.check(ModelFiles.placeOf(file, folder), () -> addFile(file));
            }
        }
        tables.replaceAll((name, table) -> table.withWildcardsOver(tables.keySet()));
        return tables;
    }

    private void addDeclared(Yaml.Entry declaration) {
        TableName name = TableName.parseTarget(declaration.key());
        List<Yaml.Entry> entries = new ArrayList<>(declaration.entries("from: data/*.csv"));
        if (!has(entries, "from") && !has(entries, "sql") && !has(entries, "sql-file")) {
            modelFiles.stream()
                    .filter(file -> name.equals(tableOf(file)))
                    .findFirst()
                    .ifPresent(file -> entries.add(ModelFiles.keyFor(file, folder)));
        }
        Table twin = tables.putIfAbsent(name, read(name, declaration.place(), entries));
        if (twin != null) {
            throw DecantException.usage(
                    "the table " + name + " is declared on line " + twin.place().line() + " as well",
                    "rename one of them; capitals make no difference");
        }
    }

    private void addFile(Path file) {
        TableName name = TableName.parse(ModelFiles.stemOf(file));
        Table twin = tables.get(name);
        if (twin == null) {
            tables.put(name, read(name, ModelFiles.placeOf(file, folder), List.of(ModelFiles.keyFor(file, folder))));
            return;
        }
        Path other = twin.options().sql.file;
        boolean isFile = other != null && modelFiles.contains(other);
        throw DecantException.usage(
                "the table " + name + " is also defined in "
                        + (other != null && isFile ? ModelFiles.placeOf(other, folder) : twin.place()),
                isFile
                        ? "rename one of the files; their folders make no difference"
                        : "rename the file, or remove the table's 'from', 'sql' or 'sql-file'");
    }

    private Table read(TableName name, Place place, List<Yaml.Entry> own) {
        List<Yaml.Entry> entries = new ArrayList<>(own);
        if (destination != null && !has(own, destination.key())) {
            entries.add(destination);
        }
        return new TableReader(folder, keys, overridden, mistakes).read(name, place, entries, names);
    }

    /** Null if no table can have the file's name, which is reported at the file. */
    private static @Nullable TableName tableOf(Path file) {
        try {
            return TableName.parse(ModelFiles.stemOf(file));
        } catch (DecantException unfit) {
            return null;
        }
    }

    private static boolean has(List<Yaml.Entry> entries, String key) {
        return entries.stream().anyMatch(entry -> entry.key().equals(key));
    }
}
