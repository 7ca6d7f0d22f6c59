package dev.decant.cli.harness;

import static java.util.Objects.requireNonNull;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts Parquet files of other writers into a test's folder. */
public record ParquetSamples(Path folder) {
    /** Has DuckDB write the rows of a query, and gives the file's name back. */
    public String write(String name, String query) {
        try (DuckDb duck = DuckDb.openForScans()) {
            duck.execute("COPY (" + query + ") TO "
                    + Sql.literal(folder.resolve(name).toString()) + " (FORMAT parquet)");
        }
        return name;
    }

    /** Copies one of the files that pyarrow generated, and gives its name back. */
    public String copy(String name) throws IOException {
        try (InputStream bytes = requireNonNull(getClass().getResourceAsStream("/parquet/" + name))) {
            Files.copy(bytes, folder.resolve(name));
        }
        return name;
    }
}
