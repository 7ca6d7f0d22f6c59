package dev.decant.load;

import dev.decant.destination.LoadedInput;
import dev.decant.digest.Digest;
import dev.decant.error.Place;
import java.util.Map;

/** What one input holds now. */
record Found(Place place, Map<String, String> values, String hash, long bytes) {
    static Found of(Digest digest) {
        return new Found(digest.place(), digest.values(), digest.hash(), digest.bytes());
    }

    static Found asRecorded(LoadedInput input) {
        return new Found(input.place(), input.values(), input.hash(), input.bytes());
    }

    String name() {
        return place.name();
    }

    boolean hasContentOf(LoadedInput input) {
        return hash.equals(input.hash()) && bytes == input.bytes();
    }
}
