package dev.decant.source;

import dev.decant.options.SourceOptions;
import dev.decant.source.transfer.RemoteFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Reads from one kind of outside system. It is found through {@link java.util.ServiceLoader}, and cheap to make. */
public interface Connector {
    /** The URL scheme that it serves, in lower case. */
    String scheme();

    /** Prepares for the requests of one run. */
    Session open(SourceOptions options, SourceContext context);

    /** Holds the connections of one run. Its files are read by several threads at once. */
    interface Session extends Closeable {
        /**
         * Returns at least one file, in order, for a URL that names a file, a folder or a glob: see {@link FileSearch}.
         *
         * @throws IOException if trying again may help
         * @throws dev.decant.error.DecantException otherwise; of the kind {@code MISSING} if there is no such file
         */
        List<RemoteFile> find(RemoteLocation location) throws IOException;
    }
}
