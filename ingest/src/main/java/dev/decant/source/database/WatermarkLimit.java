package dev.decant.source.database;

import org.jspecify.annotations.Nullable;

/**
 * How far the mark of an increment may advance, given the transactions that were open at the source.
 *
 * @param limit no row below this can still be committed; if it is null, the mark must stay where it is
 */
public record WatermarkLimit(boolean isLimited, @Nullable Watermark limit) {
    public static final WatermarkLimit OPEN = new WatermarkLimit(false, null);
    public static final WatermarkLimit HELD = new WatermarkLimit(true, null);

    /** Takes a value as a database spells it. */
    public static WatermarkLimit at(String value) {
        return new WatermarkLimit(true, Watermark.tryParse(value));
    }

    /** The mark that may follow the highest value seen, if any may. */
    public @Nullable Watermark bound(@Nullable Watermark highest) {
        if (!isLimited || highest == null) {
            return highest;
        }
        return limit == null || limit.compareTo(highest) < 0 ? limit : highest;
    }
}
