package dev.decant.load;

import dev.decant.destination.LoadedInput;
import dev.decant.source.Origin;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a run has decided to do.
 *
 * @param reason why a table that exists starts anew
 * @param origins those that hold the inputs to load, in order
 * @param passedOver the names of those of their inputs that are loaded already
 * @param kept the records that stay, as they will then read
 * @param carried in a rebuild, the records of the inputs that are loaded again, by their names now
 * @param lost in a rebuild, the records of the others
 * @param replaced the names of the inputs whose stored rows leave
 */
record Plan(
        Kind kind,
        String reason,
        List<Origin> origins,
        Set<String> passedOver,
        List<LoadedInput> kept,
        Map<String, LoadedInput> carried,
        List<LoadedInput> lost,
        Set<String> replaced,
        List<Rename> renames) {
    /** What becomes of the stored rows. */
    enum Kind {
        ADD,
        REPLACE,
        REBUILD
    }

    /** Known content under a new name. */
    record Rename(LoadedInput old, String newName) {}

    static Plan replacing(String reason, List<Origin> origins) {
        return new Plan(Kind.REPLACE, reason, origins, Set.of(), List.of(), Map.of(), List.of(), Set.of(), List.of());
    }

    static Plan rebuilding(
            String reason, List<Origin> origins, Map<String, LoadedInput> carried, List<LoadedInput> lost) {
        return new Plan(Kind.REBUILD, reason, origins, Set.of(), List.of(), carried, lost, Set.of(), List.of());
    }

    boolean startsAnew() {
        return kind != Kind.ADD;
    }
}
