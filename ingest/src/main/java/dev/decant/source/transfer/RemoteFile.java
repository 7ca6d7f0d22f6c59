package dev.decant.source.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * A file on a server. An {@link IOException}, from it or from its bytes, means that trying again may help; a failure
 * that would only recur is a {@link dev.decant.error.DecantException}.
 */
public interface RemoteFile {
    /** The version of a file about which the server says nothing that can be trusted. */
    String UNKNOWN_VERSION = "";

    /**
     * A file's bytes on their way.
     *
     * @param start the offset of the first of them
     * @param size of the whole file, or -1 if the server does not say
     * @param version changes whenever the content does
     */
    record Transfer(InputStream bytes, long start, long size, String version) {}

    /** What to show and store, free of secrets. */
    String name();

    /** Tells it from any other file of the same name, and survives a change of password or key. */
    String identity();

    /** What its folder said of it, if it was found in one. */
    default Optional<Listing> listing() {
        return Optional.empty();
    }

    /** Starts at the offset if the file still has this version and the server is able to; otherwise at 0. */
    Transfer open(long offset, String version) throws IOException;

    /** Starts at 0, unless the file still has this version, which is a known one. */
    Optional<Transfer> openUnless(String version) throws IOException;
}
