package dev.decant.warehouse;

import dev.decant.destination.StoredTable;
import dev.decant.schema.Part;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Two versions of a table. Parts never change, so every row that differs between them is in a part that only one has.
 * Those parts may hold unchanged rows as well.
 */
public record PartChanges(StoredTable before, StoredTable after) {

    /** They have the schema of {@link #before()}. */
    public List<Part> removed() {
        return onlyIn(before, after);
    }

    /** They have the schema of {@link #after()}. */
    public List<Part> added() {
        return onlyIn(after, before);
    }

    private static List<Part> onlyIn(StoredTable table, StoredTable other) {
        Set<Path> shared = Set.copyOf(other.files());
        return table.parts().stream()
                .filter(part -> !shared.contains(part.file()))
                .toList();
    }
}
