package dev.decant.parquet;

import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.schema.Column;
import dev.decant.schema.Part;
import dev.decant.schema.Partitioning;
import dev.decant.schema.RowBatch;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a query as parts. DuckDB's own ways to split its output lose the order of the rows. */
public final class QueryParts {
    private QueryParts() {}

    /**
     * Splits rows by size and partition, keeping their order within each.
     *
     * @param query gives only types that Parquet holds, as a query over Parquet files does; they are kept
     */
    public static List<Part> write(DuckDb duck, String query, Path folder, @Nullable Partitioning partitioning)
            throws IOException {
        Schema schema = duck.describe(query);
        List<Column> columns = schema.columns();
        try (PartWriter writer = new PartWriter(folder, partitioning);
                DuckChunks rows = new DuckChunks(
                        duck, query, columns.stream().map(Column::type).toList())) {
            if (partitioning != null) {
                writer.partitionBy(schema.columns().indexOf(find(schema, partitioning)));
            }
            for (RowBatch batch = writer.newBatch(); rows.read(batch); batch = writer.newBatch()) {
                writer.write(batch);
            }
            return writer.finish(schema, IntStream.range(0, columns.size()).toArray());
        }
    }

    private static Column find(Schema schema, Partitioning partitioning) {
        return schema.find(partitioning.column())
                .orElseThrow(() -> DecantException.usage(
                        "--partition names the column " + partitioning.column() + ", which the rows do not have",
                        "choose one of " + String.join(", ", schema.names())));
    }
}
