package dev.decant.flow;

import java.util.List;

/**
 * Records that are rows of untyped text cells under one header, laid out so that they can be read with no allocation.
 * Their {@link #value(int)} is an object of untyped strings.
 */
public interface TextRows extends Records {
    /** The start of a cell that is null. */
    int NULL_CELL = -1;

    /** The header's names as written, made unique. Chunks under one header share the list. */
    @Override
    List<String> names();

    /** The cells' text, unquoted, as valid UTF-8. */
    byte[] data();

    /**
     * Where the cells lie in {@link #data()}: with {@code at = 2 * (record * names().size() + column)}, a cell runs
     * from {@code bounds[at]} to {@code bounds[at + 1]}. A record with a fault has its place here too, with any content.
     */
    int[] bounds();

    /** Whether any record has a fault. */
    boolean hasFaults();
}
