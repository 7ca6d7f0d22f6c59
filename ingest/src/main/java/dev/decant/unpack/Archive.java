package dev.decant.unpack;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The members of a container, one after another. */
interface Archive extends Closeable {
    /** What an entry is. */
    enum Type {
        FILE,
        ENCRYPTED,
        FOLDER,
        /** A link or a device, which has no content of its own. */
        SPECIAL
    }

    /**
     * An entry, which can be opened until the next is asked for.
     *
     * @param name only ever a label, never a path on disk
     * @param size what it claims to unpack to
     */
    record Member(String name, Type type, long size, CorruptInput.Step<InputStream> content) {}

    /** The next member, or null at the end, once the container is known to be whole. */
    @Nullable
    Member next() throws IOException;

    /** Whether this is one document, such as a workbook, that merely uses the container's format. */
    default boolean isOfficeFile() {
        return false;
    }
}
