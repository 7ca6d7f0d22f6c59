package dev.decant.destination;

import static java.util.stream.Collectors.toSet;

import dev.decant.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a table remembers about its loads. A destination commits it with the rows, and need not understand it.
 *
 * @param inputs all whose rows are in the table, oldest first
 * @param stamps by file or URL, a cheap sign that it still holds what {@code inputs} says
 * @param settings those of the last load, to tell what has changed since
 * @param inputSchema the columns before the sql stage, which read later inputs
 */
public record Ledger(
        List<LoadedInput> inputs, Map<String, String> stamps, Map<String, String> settings, Schema inputSchema) {
    public static final Ledger EMPTY = new Ledger(List.of(), Map.of(), Map.of(), Schema.EMPTY);

    /** Those of its inputs. */
    public Set<Fingerprint> contents() {
        return inputs.stream().map(LoadedInput::content).collect(toSet());
    }
}
