package dev.decant.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One job, with a folder of its own that the driver and the workers can see. Closing it deletes the folder. */
public interface Submission extends Closeable {
    /** What a job asks of the cluster. */
    enum Kind {
        LOAD,
        /** A load that has no use for DuckDB. */
        TEXT_LOAD,
        QUERY
    }

    /** Makes files readable under names, which may hold slashes. */
    void share(Map<String, Path> files) throws IOException;

    /** Starts the driver and waits for it. Throws only if it left no outcome. */
    void run(Kind kind) throws IOException;

    /** Local files with what the job wrote under these names. The caller may move them. */
    List<Path> fetch(List<String> names) throws IOException;

    /** About how many bytes of input make one task. */
    default long taskBytes() {
        return 128L << 20;
    }

    /** Says that the job has given its result or an error of the user's, so that its log is of no more use. */
    default void ended(boolean well) throws IOException {}
}
