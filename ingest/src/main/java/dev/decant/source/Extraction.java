package dev.decant.source;

import dev.decant.source.database.Watermark;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of its databases and APIs a command wants.
 *
 * @param members globs for the names of tables
 * @param takesAll whether no glob means every table, rather than the only one
 * @param since the column that an increment follows
 * @param floors by an origin's name and {@link SourceTable#shape}, the value of that column from which its rows are wanted; null for all of them
 * @param key columns that are wanted of all the rows as well
 * @param isAlwaysNew whether each origin counts as a stream, whose content is not compared with any earlier one
 */
public record Extraction(
        List<String> members,
        boolean takesAll,
        @Nullable String since,
        BiFunction<String, String, @Nullable Watermark> floors,
        List<String> key,
        boolean isAlwaysNew) {
    /** Every row of some tables. */
    public static Extraction of(List<String> members) {
        return new Extraction(members, false, null, (name, shape) -> null, List.of(), false);
    }

    /** The same, in which no glob means every table. */
    public Extraction takingAll() {
        return new Extraction(members, true, since, floors, key, isAlwaysNew);
    }
}
