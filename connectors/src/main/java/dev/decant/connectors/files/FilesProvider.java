package dev.decant.connectors.files;

import dev.decant.connectors.bucket.FolderStore;
import dev.decant.connectors.bucket.GcsBucket;
import dev.decant.connectors.bucket.ObjectStore;
import dev.decant.connectors.bucket.S3Bucket;
import dev.decant.destination.Destination;
import dev.decant.destination.DestinationContext;
import dev.decant.destination.DestinationProvider;
import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.error.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens a place for files. */
public abstract class FilesProvider implements DestinationProvider {
    private static final Pattern BUCKET = Pattern.compile("(?s)\\w+://([\\w.-]+)(?:/([^*?]*))?");

    /** Serves {@code gs://BUCKET/FOLDER}. */
    public static final class Gcs extends FilesProvider {
        @Override
        public String scheme() {
            return "gs";
        }

        @Override
        FilesLocation siteOf(String address, DestinationContext context) {
            return inBucket(address, (bucket, place) -> new GcsBucket(bucket, place, context.environment()));
        }
    }

    /** Serves {@code s3://BUCKET/FOLDER}. */
    public static final class S3 extends FilesProvider {
        @Override
        public String scheme() {
            return "s3";
        }

        @Override
        FilesLocation siteOf(String address, DestinationContext context) {
            return inBucket(address, (bucket, place) -> new S3Bucket(bucket, place, context.environment()));
        }
    }

    /** Serves a path, with or without {@code file://}. */
    public static final class Folder extends FilesProvider {
        private static final Pattern HAS_SCHEME = Pattern.compile("(?s)[\\w+.-]{2,}:.*");
        private static final Pattern OTHER_FILE = Pattern.compile("(?i).*\\.(duckdb|db|sqlite3?|xlsx|json|tsv)");

        @Override
        public String scheme() {
            return "file";
        }

        /** A bare word that is all but the name of another destination is a slip, and no folder. */
        @Override
        public boolean serves(String address) {
            boolean isSlip = !address.contains("/")
                    && Spelling.closest(address, List.of("warehouse", "postgresql", "bigquery"))
                            .isPresent();
            return super.serves(address)
                    || !(address.isBlank()
                            || isSlip
                            || HAS_SCHEME.matcher(address).matches());
        }

        @Override
        FilesLocation siteOf(String address, DestinationContext context) {
            String home = context.environment().getOrDefault("HOME", System.getProperty("user.home"));
            String path =
                    address.startsWith("~/") ? home + address.substring(1) : address.replaceFirst("(?i)^file://", "");
            Path root = context.base().resolve(path).toAbsolutePath().normalize();
            Place place = Place.of(address);
            if (root.startsWith(
                    context.project().resolve("warehouse").toAbsolutePath().normalize())) {
                throw DecantException.usage(
                        place,
                        "this folder belongs to the warehouse",
                        "write --to warehouse, or choose another folder");
            }
            if (Files.isRegularFile(root)
                    || FileFormat.of(path).isPresent()
                    || (OTHER_FILE.matcher(path).matches() && !Files.isDirectory(root))) {
                throw DecantException.usage(
                        place,
                        "--to takes a folder, and this names a file",
                        "give the files' names with --layout, or write one file with decant sql --out");
            }
            Path project = context.project().toAbsolutePath().normalize();
            String name = Disk.withSlashes((root.startsWith(project) ? project.relativize(root) : root).toString());
            return new FilesLocation(
                    place,
                    name.isEmpty() ? "" : name + "/",
                    "",
                    () -> new FolderStore(root, root.resolve(Manifest.FOLDER)));
        }
    }

    FilesProvider() {}

    abstract FilesLocation siteOf(String address, DestinationContext context);

    @Override
    public Destination open(String address, DestinationContext context) {
        FilesLocation site = siteOf(address, context);
        return new FilesDestination(site, new FileLayout(site.place(), context));
    }

    private static FilesLocation inBucket(String address, BiFunction<String, Place, ObjectStore> connect) {
        Matcher parts = BUCKET.matcher(address);
        if (!parts.matches()) {
            throw DecantException.usage(
                    "--to " + address.replaceFirst("(?s)://.*@", "://...@") + " names no folder of a bucket",
                    "write SCHEME://BUCKET/FOLDER, with no wildcard or query");
        }
        Place place = Place.of(address);
        String folder = Objects.toString(parts.group(2), "").replaceAll("^/+|/+$", "");
        return new FilesLocation(
                place,
                address.replaceFirst("/*$", "/"),
                folder.isEmpty() ? "" : folder + "/",
                () -> connect.apply(parts.group(1), place));
    }
}
