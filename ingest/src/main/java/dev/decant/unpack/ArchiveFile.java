package dev.decant.unpack;

import dev.decant.error.Place;
import java.nio.file.Path;

/**
 * An archive that is read by seeking.
 *
 * @param isOrigin false for a copy, whose bytes were counted while it was made
 */
record ArchiveFile(Path path, Place place, Meter meter, boolean isOrigin) {
    void consume(long count) {
        if (isOrigin) {
            meter.consume(count);
        }
    }
}
