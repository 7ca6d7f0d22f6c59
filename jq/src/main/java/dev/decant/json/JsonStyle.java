package dev.decant.json;

import java.util.List;

/**
 * How a {@link JsonWriter} lays values out.
 *
 * @param multiline whether each element and member gets a line of its own
 * @param indent what such a line starts with, once for each level
 * @param sortKeys whether an object's keys are sorted
 * @param ascii whether characters beyond ASCII are escaped
 * @param colors terminal attributes such as {@code 1;34}, one for each {@link Kind} and then one for keys; or none
 */
public record JsonStyle(boolean multiline, String indent, boolean sortKeys, boolean ascii, List<String> colors) {
    public static final JsonStyle COMPACT = new JsonStyle(false, "", false, false, List.of());
    public static final JsonStyle PRETTY = new JsonStyle(true, "  ", false, false, List.of());
}
