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
 * @param reading stands for the options that said how it is written
 * @param run counts the table's loads, so that later content has a higher number
 */
public record LoadedInput(
        Place place,
        Map<String, String> values,
        String hash,
        long bytes,
        String reading,
        long rows,
        long rejected,
        long run,
        Instant loadedAt,
        Standing standing) {
    /** How a content stands to its name. Its rows are in the table in any case. */
    public enum Standing {
        /** It is the last that was seen under the name. */
        CURRENT,
        /** Newer content has come under the name. */
        SUPERSEDED,
        /** It came through a pipe, whose name says nothing about it. */
        STREAMED
    }

    public boolean current() {
        return standing == Standing.CURRENT;
    }

    public boolean wasStream() {
        return standing == Standing.STREAMED;
    }

    public String name() {
        return place.name();
    }

    public LoadedInput renamedTo(Place newPlace) {
        return new LoadedInput(newPlace, values, hash, bytes, reading, rows, rejected, run, loadedAt, Standing.CURRENT);
    }

    public LoadedInput superseded() {
        return new LoadedInput(place, values, hash, bytes, reading, rows, rejected, run, loadedAt, Standing.SUPERSEDED);
    }
}
