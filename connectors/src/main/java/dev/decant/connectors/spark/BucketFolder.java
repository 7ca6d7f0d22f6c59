package dev.decant.connectors.spark;

import dev.decant.connectors.bucket.Bucket;
import dev.decant.connectors.bucket.GcsBucket;
import dev.decant.connectors.bucket.ObjectStore;
import dev.decant.connectors.bucket.ParallelRequests;
import dev.decant.connectors.bucket.S3Bucket;
import dev.decant.connectors.bucket.Upload;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.scratch.OnExit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A job's files in a bucket, beside the jars that Dataproc's jobs share. */
public final class BucketFolder implements JobFolder {
    /** A folder in a bucket, whose name needs no escaping in a URI. */
    public static final Pattern ADDRESS = Pattern.compile("(gs|s3)://([a-z0-9._-]+)((?:/[\\w.-]+)*)/?");

    private final Bucket bucket;
    private final String root;
    /** The staging folder's key: empty, or with its last slash. */
    private final String staging;

    private final String id;
    private final Path scratch;
    private final Reporter reporter;
    private final OnExit deletion;

    /** Takes a staging folder that matches {@link #ADDRESS}. */
    public BucketFolder(String address, String id, Map<String, String> environment, Path scratch, Reporter reporter)
            throws IOException {
        MatchResult parts = ADDRESS.matcher(address).results().findFirst().orElseThrow();
        boolean isGoogles = parts.group(1).equals("gs");
        this.bucket = isGoogles
                ? new GcsBucket(parts.group(2), Place.of(address), environment)
                : new S3Bucket(parts.group(2), Place.of(address), environment);
        this.root = (isGoogles ? "gs://" : "s3a://") + parts.group(2) + "/";
        this.staging = (parts.group(3) + "/").substring(1);
        this.id = id;
        this.scratch = scratch;
        this.reporter = reporter;
        this.deletion = OnExit.run(this::delete);
    }

    @Override
    public String uri() {
        return uriOf(staging + id);
    }

    @Override
    public void put(Path file, String name) throws IOException {
        put(keyOf(name), Upload.of(file));
    }

    /** Gives the jar's URI. It is sent only if no earlier job left it there. */
    public String putJar(Path jar) throws IOException {
        Upload upload = Upload.of(jar);
        String key = staging + "jars/" + upload.digest() + "/" + jar.getFileName();
        if (!bucket.digestOf(key).equals(upload.digest())) {
            put(key, upload);
        }
        return uriOf(key);
    }

    @Override
    public boolean holds(String name) throws IOException {
        return bucket.find(keyOf(name)).isPresent();
    }

    @Override
    public Path fetch(String name) throws IOException {
        ObjectStore.Item item = bucket.find(keyOf(name)).orElseThrow(() -> damaged(keyOf(name)));
        Path file = Files.createTempFile(scratch, "fetched-", "");
        try (InputStream bytes = bucket.read(item, 0).orElseThrow(() -> damaged(item.key()))) {
            if (Files.copy(bytes, file, StandardCopyOption.REPLACE_EXISTING) != item.size()) {
                throw damaged(item.key());
            }
        }
        return file;
    }

    @Override
    public void close() {
        deletion.close();
        delete();
    }

    private void delete() {
        try {
            deleteBelow(keyOf(""));
        } catch (IOException | DecantException failure) {
            reporter.warn(
                    Place.of(uri()),
                    "the job's files stay: " + Failures.explain(failure).reason(),
                    "delete the folder");
        }
    }

    private void deleteBelow(String prefix) throws IOException {
        Bucket.Page children = bucket.list(prefix);
        ParallelRequests.map(children.items(), item -> {
            bucket.delete(item);
            return item;
        });
        for (String folder : children.folders()) {
            deleteBelow(folder);
        }
    }

    private void put(String key, Upload upload) throws IOException {
        if (!bucket.put(key, upload, ObjectStore.ABSENT)) {
            throw damaged(key);
        }
    }

    private DecantException damaged(String key) {
        return DecantException.service(
                Place.of(uriOf(key)),
                "this file of the job is missing, cut short or changed",
                "run it again, with a staging folder that nothing else writes to");
    }

    private String keyOf(String name) {
        return staging + id + "/" + name;
    }

    private String uriOf(String key) {
        return root + key;
    }
}
