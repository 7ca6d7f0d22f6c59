package dev.decant.duckdb;

import dev.decant.error.DecantException;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/**
 * A query's result, written to one Parquet file in order and without loss.
 *
 * @param schema the columns as the file gives them back
 */
public record ParquetCopy(Schema schema, long rows) {
    private static final int GROUP_ROWS = 122_880;
    private static final int GROUP_CELLS = 4_000_000;
    private static final int VECTOR_ROWS = 2048;

    /** Parquet's intervals are never negative, and have 32 bits of milliseconds: whole days go to the days. */
    private static final String STORABLE_INTERVAL = """
            CASE WHEN microsecond(%1$s) %% 1000 <> 0 OR contains(%1$s::VARCHAR, '-') THEN %2$s
            WHEN hour(%1$s) >= 1000 THEN %1$s + to_days(hour(%1$s) // 24) - to_hours(hour(%1$s) // 24 * 24)
            ELSE %1$s END""";
    /** Within the text of a list or a struct, a time with that many hours or decimals that follows no date. */
    private static final String UNFIT_INTERVAL = "([^0-9 ]|[^0-9] )(\\d{4,}:\\d\\d:\\d\\d|\\d+:\\d\\d:\\d\\d\\.\\d{4})";

    /** Runs a single SELECT, without a semicolon, and writes its rows. */
    public static ParquetCopy write(DuckDb duck, String query, Path file, Object... parameters) {
        String rows = "FROM (\n" + query + "\n)";
        List<Column> columns = duck.describe(rows, parameters).columns();
        StringJoiner select = new StringJoiner(", ", "SELECT ", " " + rows);
        for (Column column : columns) {
            select.add(storable(column) + " AS " + Sql.name(column.name()));
        }
        // DuckDB holds whole row groups in memory, so wide rows need short ones.
        int groupRows = Math.max(VECTOR_ROWS, Math.min(GROUP_ROWS, GROUP_CELLS / columns.size()));
        String target = Sql.literal(file.toAbsolutePath().toString());
        duck.execute(
                "COPY (" + select + ") TO " + target + " (FORMAT parquet, USE_TMP_FILE false, ROW_GROUP_SIZE "
                        + groupRows + ")",
                parameters);
        // The driver's own count is -1 for a PIVOT, which DuckDB runs as several statements.
        String written = "FROM " + Sql.readParquet(List.of(file));
        return new ParquetCopy(duck.describe(written), duck.count("SELECT count(*) " + written));
    }

    /** Left alone, DuckDB would write 128-bit integers as doubles, cut intervals to milliseconds, and wrap long ones. */
    private static String storable(Column column) {
        String name = Sql.name(column.name());
        ColumnType type = column.type();
        if (type.contains(Kind.UNION)) {
            throw DecantException.usage(
                    "column " + column.name() + " has a UNION, which Parquet cannot hold",
                    "select its members as columns, or convert it with to_json()");
        }
        String refusal =
                "error(" + Sql.literal("column " + column.name() + " has an interval that Parquet cannot hold: ")
                        + " || " + name + "::VARCHAR || " + Sql.literal("; store its seconds, with epoch()") + ")";
        if (type.kind() == Kind.INTERVAL) {
            return STORABLE_INTERVAL.formatted(name, refusal);
        }
        if (type.contains(Kind.INTERVAL)) {
            name = "if(regexp_matches(" + name + "::VARCHAR, " + Sql.literal(UNFIT_INTERVAL) + "), " + refusal + ", "
                    + name + ")";
        }
        return "CAST(" + name + " AS " + type.sql() + ")";
    }
}
