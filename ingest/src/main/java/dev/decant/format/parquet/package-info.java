/** Reads Parquet through DuckDB, as values or column by column; start at {@link ParquetReader}. */
@NullMarked
package dev.decant.format.parquet;

import org.jspecify.annotations.NullMarked;
