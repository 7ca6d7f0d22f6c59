package dev.decant.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;

/** A job's folder, as the driver and the workers see it. */
public interface SharedFolder extends Serializable {
    boolean exists(String name) throws IOException;

    InputStream open(String name, long offset) throws IOException;

    /** The file itself if it is on a mounted disk, or else a copy in the scratch folder. */
    Path localFile(String name, Path scratch) throws IOException;

    /** Moves a local file here. */
    void publish(Path file, String name) throws IOException;

    /** A folder on a disk that every machine has mounted in the same place. */
    static SharedFolder local(Path folder) {
        return new MountedFolder(folder.toAbsolutePath().toString());
    }
}
