package dev.decant.connectors.spark;

import dev.decant.connectors.bucket.ParallelRequests;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A job's folder, as the command that submits it sees it. Closing deletes it. */
public interface JobFolder extends Closeable {
    /** Its name to Spark. */
    String uri();

    void put(Path file, String name) throws IOException;

    boolean holds(String name) throws IOException;

    /** A local file, which the caller may move. */
    Path fetch(String name) throws IOException;

    default void putAll(Map<String, Path> files) throws IOException {
        ParallelRequests.map(List.copyOf(files.entrySet()), file -> {
            put(file.getValue(), file.getKey());
            return file;
        });
    }

    default List<Path> fetchAll(List<String> names) throws IOException {
        return ParallelRequests.map(names, this::fetch);
    }
}
