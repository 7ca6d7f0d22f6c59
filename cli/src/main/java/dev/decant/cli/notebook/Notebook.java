package dev.decant.cli.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.options.TemplateOptions;
import dev.decant.project.InvalidProject;
import dev.decant.project.Outline;
import dev.decant.project.Table;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** The notebook of the project in a folder, and the extension that it loads. */
public record Notebook(Path project) {
    public static final String FILE = "notebook.ipynb";

    private static final String EXTENSION = "decant_magic.py";

    /** Writes the notebook and returns true, unless there is one. */
    public boolean writeIfAbsent() throws IOException, InvalidProject {
        Path file = project.resolve(FILE);
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        StarterCells tour = new StarterCells();
        Set<TableName> loaded = new HashSet<>();
        try (Snapshot snapshot = Warehouse.at(project).snapshot()) {
            for (StoredTable table : snapshot.tables()) {
                if (!table.name().isRejects() && !table.schema().columns().isEmpty()) {
                    tour.addLoaded(table.name(), table.schema());
                    loaded.add(table.name());
                }
            }
        }
        if (Outline.existsIn(project)) {
            Outline outline = Outline.read(project, new TemplateOptions());
            outline.tables().stream()
                    .filter(table -> !loaded.contains(table.name()))
                    .forEach(table -> addDeclared(table, outline, tour));
        }
        Files.writeString(file, tour.toJson(), StandardOpenOption.CREATE_NEW);
        return true;
    }

    /** Puts the extension beside the notebook. A file that does not start with its first line is the user's, and stays. */
    public void installExtension() throws IOException {
        String source;
        try (InputStream in = Objects.requireNonNull(Notebook.class.getResourceAsStream(EXTENSION))) {
            source = new String(in.readAllBytes(), UTF_8);
        }
        Path file = project.resolve(EXTENSION);
        String firstLine = source.substring(0, source.indexOf('\n'));
        if (!Files.exists(file) || new String(Files.readAllBytes(file), UTF_8).startsWith(firstLine)) {
            Files.writeString(file, source);
        }
    }

    /** Tells the extension where Decant is, which need not be on the kernel's PATH. */
    public void noteLauncher(Path launcher) throws IOException {
        Files.writeString(Files.createDirectories(project.resolve(".decant")).resolve("launcher"), launcher.toString());
    }

    private static void addDeclared(Table table, Outline outline, StarterCells tour) {
        if (table.isInWarehouse()) {
            tour.addUnloaded(table.name());
            return;
        }
        table.options().commit.to.stream()
                .filter(address -> address.startsWith("bigquery://") && !outline.isUnknown(address))
                .findFirst()
                .ifPresentOrElse(
                        address -> tour.addInBigQuery(table.name(), address), () -> tour.addElsewhere(table.name()));
    }
}
