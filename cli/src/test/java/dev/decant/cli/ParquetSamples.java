package dev.decant.cli;

import static java.util.Objects.requireNonNull;

import dev.decant.duck.DuckDb;
import dev.decant.duck.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts Parquet files of other writers into a test's folder. */
record ParquetSamples(Path folder) {
    /** Has DuckDB write the rows of a query, and gives the file's name back. */
    String write(String name, String query) {
        try (DuckDb duck = DuckDb.openForScans()) {
            duck.execute("COPY (" + query + ") TO "
                    + Sql.literal(folder.resolve(name).toString()) + " (FORMAT parquet)");
        }
        return name;
    }

    /** Copies one of the files that pyarrow generated, and gives its name back. */
    String copy(String name) throws IOException {
        try (InputStream bytes = requireNonNull(getClass().getResourceAsStream("/parquet/" + name))) {
            Files.copy(bytes, folder.resolve(name));
        }
        return name;
    }
}
