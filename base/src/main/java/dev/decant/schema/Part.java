package dev.decant.schema;

import java.nio.file.Path;

/**
 * A finished Parquet file of a table.
 *
 * @param partition its folder, such as {@code started_month=2020-01}; empty if the table has no partitions
 */
public record Part(Path file, long rows, String partition) {}
