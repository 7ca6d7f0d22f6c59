package dev.decant.query;

import dev.decant.destination.StoredTable;
import dev.decant.duckdb.DuckDb;
import dev.decant.report.Reporter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a query may use. The caller keeps all of it alive until the rows have been read.
 *
 * @param tables those it may read; a later one hides an earlier one of its name
 * @param variables the values of {@code $name}
 * @param base the folder that the names of files start from
 * @param scratch an existing folder for the results of other engines
 */
public record QueryContext(
        DuckDb duck,
        List<StoredTable> tables,
        Map<String, String> variables,
        Map<String, String> environment,
        Path base,
        Path scratch,
        Reporter reporter) {}
