package dev.decant.inspect;

import dev.decant.error.Place;
import dev.decant.schema.Column;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What some inputs hold, and the table that they would make together.
 *
 * @param rows those that a load would keep, which are all that the columns describe
 * @param badRows those that would stop a load, or be set aside by {@code max-rejects}
 * @param unsettled the columns that are text only for want of an answer
 */
public record Inspection(
        List<InputFacts> inputs,
        long rows,
        long badRows,
        List<ColumnFacts> columns,
        List<Doubt> doubts,
        Set<String> unsettled) {
    /**
     * One file or archive member.
     *
     * @param containers outermost first
     * @param fieldCounts the records, by their number of cells or keys
     */
    public record InputFacts(
            String name,
            List<String> containers,
            String format,
            long records,
            long emptyRows,
            SortedMap<Integer, Group> fieldCounts) {}

    /** Records that have the same number of fields. The line is 0 in a format that has none. */
    public record Group(long records, long firstLine) {}

    /** One column. Its values are given as text. */
    public record ColumnFacts(
            Column column,
            long nulls,
            long distinct,
            @Nullable String min,
            @Nullable String max,
            List<Frequency> top) {}

    /** How often a value occurs. */
    public record Frequency(String value, long count) {}

    /** What a load would warn of, or stop at. The remedy may be empty. */
    public record Doubt(Place place, String reason, String remedy, boolean stopsLoad) {}
}
