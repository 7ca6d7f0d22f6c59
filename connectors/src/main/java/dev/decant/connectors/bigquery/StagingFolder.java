package dev.decant.connectors.bigquery;

import dev.decant.connectors.bucket.GcsBucket;
import dev.decant.connectors.bucket.ObjectStore;
import dev.decant.connectors.bucket.Upload;
import dev.decant.error.Place;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Map;

/** The {@code staging} folder in Cloud Storage. Every name in it is used once. */
record StagingFolder(String folder, Map<String, String> environment) {
    /** Gives the file's URI. */
    String upload(Path file, String name) throws IOException {
        String uri = folder + "/" + name;
        if (!bucket().put(keyOf(uri), Upload.of(file), ObjectStore.ABSENT)) {
            throw new FileAlreadyExistsException(uri);
        }
        return uri;
    }

    void delete(String uri) {
        GcsBucket bucket = new GcsBucket(partsOf(uri)[0], Place.of(uri), environment);
        bucket.find(keyOf(uri)).ifPresent(bucket::delete);
    }

    private GcsBucket bucket() {
        return new GcsBucket(partsOf(folder)[0], Place.of(folder), environment);
    }

    private static String keyOf(String uri) {
        return partsOf(uri)[1];
    }

    private static String[] partsOf(String uri) {
        return uri.substring("gs://".length()).split("/", 2);
    }
}
