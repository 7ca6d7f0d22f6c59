package dev.decant.digest;

import dev.decant.error.Place;
import java.io.Serializable;
import java.util.Map;

/** What an input held when it was read. */
public record Digest(Place place, Map<String, String> values, String hash, long bytes) implements Serializable {
    /** Extends a piece of an input by the next. */
    public Digest followedBy(Digest next) {
        return new Digest(place, values, ContentHash.join(hash, next.hash, next.bytes), bytes + next.bytes);
    }
}
