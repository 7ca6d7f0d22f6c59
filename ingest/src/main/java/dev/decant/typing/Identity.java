package dev.decant.typing;

import dev.decant.schema.ColumnNames;
import java.util.List;

/**
 * The ways in which an option may mean a column.
 *
 * @param spellings the keys or headers that fill it
 * @param rivalSpellings those that have the same name once normalised, and fill other columns
 */
record Identity(String name, List<String> spellings, List<String> rivalSpellings) {
    static Identity of(String spelling) {
        return new Identity(ColumnNames.normalize(spelling), List.of(spelling), List.of());
    }
}
