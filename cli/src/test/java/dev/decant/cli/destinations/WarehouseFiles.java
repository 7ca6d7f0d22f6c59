package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.warehouse.AsOf;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.TableVersion;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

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
