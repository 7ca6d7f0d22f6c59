package dev.decant.cli.destinations;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.warehouse.AsOf;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.TableVersion;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a project folder must look like once a run has ended. */
final class WarehouseFiles {
    private WarehouseFiles() {}

    /** The published files are exactly the live parts, the stored ones those of kept versions, and nothing is left over. */
    static void assertTidy(Path folder) throws IOException {
        Warehouse warehouse = Warehouse.at(folder);
        Set<Path> kept = new HashSet<>();
        for (TableHistory history : warehouse.history()) {
            for (TableVersion version : history.versions()) {
                String moment = history.table().name() + "=" + version.number();
                kept.addAll(filesIn(warehouse.asOf(AsOf.parse(List.of(moment), List.of()))));
            }
        }
        List<String> files = Decant.in(folder).files();
        assertThat(namesUnder("warehouse/", files)).containsExactlyInAnyOrderElementsOf(namesOf(filesIn(warehouse)));
        assertThat(namesUnder(".decant/parts/", files)).containsExactlyInAnyOrderElementsOf(namesOf(kept));
        assertThat(namesUnder(".decant/work/", files)).isEmpty();
    }

    /** Copies one of the projects that earlier formats wrote. */
    static void copyProject(String name, Path to) throws IOException, URISyntaxException {
        copy(
                Path.of(requireNonNull(WarehouseFiles.class.getResource("/projects/" + name))
                        .toURI()),
                to);
    }

    static void copy(Path folder, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(folder.relativize(path).toString()));
            }
        }
    }

    private static List<Path> filesIn(Warehouse warehouse) throws IOException {
        try (Snapshot snapshot = warehouse.snapshot()) {
            return snapshot.tables().stream()
                    .flatMap(table -> table.files().stream())
                    .toList();
        }
    }

    private static List<String> namesOf(Collection<Path> files) {
        return files.stream().map(file -> file.getFileName().toString()).toList();
    }

    private static List<String> namesUnder(String parent, List<String> files) {
        return files.stream()
                .filter(file -> file.startsWith(parent))
                .map(file -> file.substring(file.lastIndexOf('/') + 1))
                .toList();
    }
}
