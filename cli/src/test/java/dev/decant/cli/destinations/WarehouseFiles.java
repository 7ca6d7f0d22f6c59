package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a project folder must look like once a run has ended. */
final class WarehouseFiles {
    private WarehouseFiles() {}

    /** The published files are exactly the live parts, and nothing else is left over. */
    static void assertTidy(Path folder) throws IOException {
        List<String> live = new ArrayList<>();
        try (Snapshot snapshot = Warehouse.at(folder).snapshot()) {
            snapshot.tables()
                    .forEach(table -> table.files()
                            .forEach(file -> live.add(file.getFileName().toString())));
        }
        List<String> files = Decant.in(folder).files();
        assertThat(namesUnder("warehouse/", files)).containsExactlyInAnyOrderElementsOf(live);
        assertThat(namesUnder(".decant/parts/", files)).containsExactlyInAnyOrderElementsOf(live);
        assertThat(namesUnder(".decant/work/", files)).isEmpty();
    }

    private static List<String> namesUnder(String parent, List<String> files) {
        return files.stream()
                .filter(file -> file.startsWith(parent))
                .map(file -> file.substring(file.lastIndexOf('/') + 1))
                .toList();
    }
}
