package dev.decant.inspect;

import static java.util.stream.Collectors.groupingBy;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.inspect.Inspection.ColumnFacts;
import dev.decant.inspect.Inspection.Frequency;
import dev.decant.schema.Column;
import dev.decant.schema.Part;
import dev.decant.stage.Staged;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has DuckDB count the values of every staged column, exactly. */
final class Statistics {
    private static final int TOP_VALUES = 5;
    /** Each query opens the parts again, so the columns of a short, wide table share queries. */
    private static final int CELLS_PER_QUERY = 1_000_000;

    private static final int MOST_COLUMNS_PER_QUERY = 100;
    private static final String QUERY = """
            WITH cells AS (SELECT unnest(range(%1$s)) AS position, unnest([%2$s]) AS value FROM %3$s),
            counts AS (SELECT position, value, count(*) AS n FROM cells WHERE value IS NOT NULL GROUP BY ALL),
            totals AS (
                SELECT position, sum(n)::BIGINT AS filled, count(*) AS kinds, min(value) AS low, max(value) AS high,
                    min((-n, value), %4$s) AS top
                FROM counts GROUP BY position)
            SELECT position, filled, kinds, low::VARCHAR, high::VARCHAR,
                [entry[2]::VARCHAR FOR entry IN top], [-entry[1] FOR entry IN top]
            FROM totals""";

    private Statistics() {}

    static List<ColumnFacts> of(Staged staged) {
        List<Column> columns = staged.schema().columns();
        Map<Column, ColumnFacts> found = new HashMap<>();
        if (staged.rows() > 0) {
            int size = (int) Math.max(1, Math.min(MOST_COLUMNS_PER_QUERY, CELLS_PER_QUERY / staged.rows()));
            try (DuckDb duck = DuckDb.open()) {
                duck.execute("SET parquet_metadata_cache = true");
                for (List<Column> alike :
                        columns.stream().collect(groupingBy(Column::type)).values()) {
                    for (int from = 0; from < alike.size(); from += size) {
                        count(alike.subList(from, Math.min(alike.size(), from + size)), staged, duck)
                                .forEach(facts -> found.put(facts.column(), facts));
                    }
                }
            }
        }
        return columns.stream()
                .map(column ->
                        found.getOrDefault(column, new ColumnFacts(column, staged.rows(), 0, null, null, List.of())))
                .toList();
    }

    /** Leaves out the columns that hold only nulls. */
    private static List<ColumnFacts> count(List<Column> columns, Staged staged, DuckDb duck) {
        String query = QUERY.formatted(
                columns.size(),
                Sql.names(columns.stream().map(Column::name).toList()),
                Sql.readParquet(staged.parts().stream().map(Part::file).toList()),
                TOP_VALUES);
        return duck.list(
                query,
                row -> new ColumnFacts(
                        columns.get(row.getInt(1)),
                        staged.rows() - row.getLong(2),
                        row.getLong(3),
                        row.getString(4),
                        row.getString(5),
                        top(row)));
    }

    private static List<Frequency> top(ResultSet row) throws SQLException {
        Object[] values = (Object[]) row.getArray(6).getArray();
        Object[] counts = (Object[]) row.getArray(7).getArray();
        List<Frequency> top = new ArrayList<>();
        for (int rank = 0; rank < values.length; rank++) {
            top.add(new Frequency((String) values[rank], (Long) counts[rank]));
        }
        return top;
    }
}
