package dev.decant.connectors.bucket;

import dev.decant.options.SourceOptions;
import dev.decant.source.Connector;
import dev.decant.source.FileSearch;
import dev.decant.source.RemoteLocation;
import dev.decant.source.SourceContext;
import dev.decant.source.transfer.RemoteFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the files that {@code SCHEME://BUCKET/PATH} names. */
public abstract class BucketConnector implements Connector {
    /** Serves {@code gs://}. */
    public static final class Gcs extends BucketConnector {
        @Override
        public String scheme() {
            return "gs";
        }

        @Override
        Bucket connect(RemoteLocation location, Map<String, String> environment) {
            return new GcsBucket(location.host(), location.place(), environment);
        }
    }

    /** Serves {@code s3://}. */
    public static final class S3 extends BucketConnector {
        @Override
        public String scheme() {
            return "s3";
        }

        @Override
        Bucket connect(RemoteLocation location, Map<String, String> environment) {
            return new S3Bucket(location.host(), location.place(), environment);
        }
    }

    BucketConnector() {}

    abstract Bucket connect(RemoteLocation location, Map<String, String> environment);

    @Override
    public Session open(SourceOptions options, SourceContext context) {
        Map<String, Bucket> buckets = new HashMap<>();
        return new Session() {
            @Override
            public List<RemoteFile> find(RemoteLocation location) throws IOException {
                Bucket bucket =
                        buckets.computeIfAbsent(location.host(), name -> connect(location, context.environment()));
                String root = scheme() + "://" + location.host();
                return FileSearch.find(
                                BucketNode.folder(bucket, ""), location.pattern(), location.place(), context.reporter())
                        .stream()
                        .<RemoteFile>map(node -> new BucketFile(location.nameOf(node.path()), root + node.path(), node))
                        .toList();
            }

            @Override
            public void close() {
                buckets.values().forEach(Bucket::close);
            }
        };
    }
}
