package dev.decant.connectors.files;

import dev.decant.connectors.bucket.ObjectStore;
import dev.decant.error.Place;
import java.util.function.Supplier;

/**
 * Where a destination's files lie.
 *
 * @param inputPrefix what comes before a file's path in the name that it would have as an input
 * @param prefix what comes before a file's path in its key
 */
record FilesLocation(Place place, String inputPrefix, String prefix, Supplier<ObjectStore> connector) {
    String keyOf(String path) {
        return prefix + path;
    }

    Place placeOf(String path) {
        return Place.of(place.input().replaceFirst("/+$", "") + "/" + path);
    }
}
