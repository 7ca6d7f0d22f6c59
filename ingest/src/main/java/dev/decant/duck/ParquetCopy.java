package dev.decant.duck;

import dev.decant.schema.Column;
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
        long count = duck.execute(
                "COPY (" + select + ") TO " + target + " (FORMAT parquet, USE_TMP_FILE false, ROW_GROUP_SIZE "
                        + groupRows + ")",
                parameters);
        return new ParquetCopy(duck.describe("FROM " + Sql.readParquet(List.of(file))), count);
    }

    /** Left alone, DuckDB would write 128-bit integers as doubles, and cut intervals to milliseconds. */
    private static String storable(Column column) {
        String name = Sql.name(column.name());
        String type = column.type().sql();
        if (type.equals("INTERVAL")) {
            String problem = "Parquet keeps intervals to the millisecond, and column " + column.name()
                    + " has finer ones; select epoch(" + name + ") for seconds";
            return "if(microsecond(" + name + ") % 1000 <> 0, error(" + Sql.literal(problem) + "), " + name + ")";
        }
        String exact = TypeNames.replace(type, "U?HUGEINT", "DECIMAL(38,0)");
        return exact.equals(type) ? name : "CAST(" + name + " AS " + exact + ")";
    }
}
