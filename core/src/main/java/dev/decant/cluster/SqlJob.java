package dev.decant.cluster;

import dev.decant.error.Place;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query in Spark SQL.
 *
 * @param place where it is written
 * @param variables the values of its {@code :name} parameters
 */
public record SqlJob(String sql, Place place, Map<String, String> variables, List<Table> tables)
        implements Serializable {
    /** A table whose Parquet files fill a subfolder of the job's. */
    public record Table(@Nullable String dataset, String name, String folder) implements Serializable {}

    /** The rows, as Parquet files in their order. The columns there are {@code c0}, {@code c1} and so on. */
    public record Result(List<String> columns, List<String> files) implements Serializable {}
}
