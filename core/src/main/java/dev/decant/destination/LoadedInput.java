package dev.decant.destination;

import dev.decant.error.Place;
import java.time.Instant;
import java.util.Map;

/**
 * The record of one content of one input.
 *
 * @param place its file or URL, and its member
 * @param values the template values under which it was loaded
 * @param hash of its bytes, after unpacking
 * @param run counts the table's loads, so that later content has a higher number
 * @param current false once newer content has come under its name, while its rows stay in the table
 */
public record LoadedInput(
        Place place,
        Map<String, String> values,
        String hash,
        long bytes,
        long rows,
        long rejected,
        long run,
        Instant loadedAt,
        boolean current) {
    public String name() {
        return place.name();
    }

    public LoadedInput renamedTo(Place newPlace) {
        return new LoadedInput(newPlace, values, hash, bytes, rows, rejected, run, loadedAt, true);
    }

    public LoadedInput superseded() {
        return new LoadedInput(place, values, hash, bytes, rows, rejected, run, loadedAt, false);
    }
}
