package dev.decant.destination;

import static java.util.stream.Collectors.joining;

import dev.decant.flow.digest.ContentHash;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.nio.file.Path;
import java.util.List;

/**
 * A table as Parquet files, each of which has the whole schema.
 *
 * @param version the number of the commit that last changed its rows. These count through the whole warehouse, and are
 *     never used again, even after a drop; users see another count, for each table
 * @param parts in the order of their rows; a table with columns has at least one, though it may hold no rows
 */
public record StoredTable(TableName name, long version, Schema schema, List<Part> parts) {
    /** A table that no commit has made. */
    public static StoredTable absent(TableName name) {
        return new StoredTable(name, 0, Schema.EMPTY, List.of());
    }

    public StoredTable at(long newVersion) {
        return new StoredTable(name, newVersion, schema, parts);
    }

    /** A name for this commit of the table that no other has, even in another project. It suits a cache's key. */
    public String identity() {
        // A part's name ends in random digits.
        return version + "-"
                + ContentHash.of(files().stream()
                        .map(file -> file.getFileName().toString())
                        .collect(joining(" ")));
    }

    public List<Path> files() {
        return parts.stream().map(Part::file).toList();
    }

    public long rows() {
        return parts.stream().mapToLong(Part::rows).sum();
    }
}
