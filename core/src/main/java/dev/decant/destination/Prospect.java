package dev.decant.destination;

import dev.decant.schema.Schema;
import java.io.IOException;

/** A table as a prepared change would leave it. */
public record Prospect(Schema schema, long rows, Contents contents) {
    /** Gives all its rows as local files, which may mean fetching them. */
    @FunctionalInterface
    public interface Contents {
        StoredTable fetch() throws IOException;
    }

    public static Prospect of(StoredTable table) {
        return new Prospect(table.schema(), table.rows(), () -> table);
    }
}
