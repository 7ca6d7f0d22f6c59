package dev.decant.warehouse;

import dev.decant.schema.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses small parts to join as they gather. Only neighbours within a partition are joined, so rows keep their order,
 * and a part stops being rewritten once it is no longer small.
 */
final class Compaction {
    private static final int CROWD = 32;
    private static final long SMALL_BYTES = 8 << 20;

    private Compaction() {}

    /** The groups of parts that should each become one; usually there are none. */
    static List<List<Part>> groups(List<Part> parts) throws IOException {
        Map<String, List<Part>> partitions = new LinkedHashMap<>();
        for (Part part : parts) {
            partitions
                    .computeIfAbsent(part.partition(), unused -> new ArrayList<>())
                    .add(part);
        }
        List<List<Part>> groups = new ArrayList<>();
        for (List<Part> partition : partitions.values()) {
            if (partition.size() >= CROWD) {
                addCrowds(partition, groups);
            }
        }
        return groups;
    }

    private static void addCrowds(List<Part> partition, List<List<Part>> groups) throws IOException {
        int start = 0;
        for (int index = 0; index < partition.size(); index++) {
            if (Files.size(partition.get(index).file()) >= SMALL_BYTES) {
                start = index + 1;
            } else if (index + 1 - start == CROWD) {
                groups.add(partition.subList(start, index + 1));
                start = index + 1;
            }
        }
    }
}
