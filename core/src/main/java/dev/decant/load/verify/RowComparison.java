package dev.decant.load.verify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.decant.destination.StoredTable;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.load.verify.Differences.Example;
import dev.decant.schema.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two tables as multisets of rows, and pairs the unmatched rows that share a key. The rows' hashes are first
 * added up in buckets. Only the rows of unequal buckets are then held, as two hashes each, which DuckDB spills to disk.
 */
public final class RowComparison {
    private static final int BUCKETS = 1 << 16;

    private final DuckDb duck;
    private final List<ColumnPair> columns = new ArrayList<>();
    private final List<Integer> key = new ArrayList<>();
    private final String source;
    private final String table;
    private final long sourceRows;

    /**
     * Takes a DuckDB that is used for nothing else.
     *
     * @param compared columns of the source
     * @param keyNames none, or some of those
     * @param respellsJson whether the table may keep JSON in a spacing and an order of keys of its own
     */
    public RowComparison(
            DuckDb duck,
            StoredTable fresh,
            StoredTable stored,
            List<Column> compared,
            List<String> keyNames,
            boolean respellsJson) {
        this.duck = duck;
        this.sourceRows = fresh.rows();
        Map<String, Column> storedColumns = new HashMap<>();
        stored.schema().columns().forEach(column -> storedColumns.put(column.name(), column));
        for (Column column : compared) {
            if (keyNames.contains(column.name())) {
                key.add(columns.size());
            }
            columns.add(ColumnPair.of(column, storedColumns.get(column.name()), respellsJson));
        }
        this.source = hashed(fresh, ColumnPair::source);
        this.table = hashed(stored, ColumnPair::table);
    }

    /** Counts all the differences, and gives at most so many rows of each kind. */
    public Differences run(int shown) {
        duck.execute("SET preserve_insertion_order = false");
        String sides = "(SELECT key, digest, 1 AS side FROM " + source + " UNION ALL SELECT key, digest, -1 FROM "
                + table + ")";
        duck.execute("CREATE TEMP TABLE unequal AS SELECT digest % " + BUCKETS + " AS bucket FROM " + sides
                + " GROUP BY bucket HAVING sum(side) <> 0 OR sum(side * hash(digest)::HUGEINT) <> 0");
        if (duck.count("SELECT count(*) FROM unequal") == 0) {
            return new Differences(sourceRows, 0, 0, 0, List.of());
        }
        duck.execute("CREATE TEMP TABLE unmatched AS SELECT key, digest, sum(side)::BIGINT AS surplus FROM " + sides
                + " WHERE digest % " + BUCKETS + " IN (FROM unequal) GROUP BY key, digest HAVING surplus <> 0");
        duck.execute(
                "CREATE TEMP TABLE keys AS SELECT key, sum(greatest(surplus, 0))::BIGINT AS in_source, sum(greatest(-surplus, 0))::BIGINT AS in_table,"
                        + " least(in_source, in_table) AS different, in_source - different AS missing, in_table - different AS extra,"
                        + " max(digest) FILTER (surplus > 0) AS source_digest, max(digest) FILTER (surplus < 0) AS table_digest FROM unmatched GROUP BY key");
        long missing = total("missing");
        long extra = total("extra");
        long different = total("different");
        List<Example> examples = new ArrayList<>();
        if (missing > 0) {
            rows("missing", source, "source_digest", shown)
                    .values()
                    .forEach(row -> examples.add(new Example("missing", keyOf(row), "", json(row), null)));
        }
        if (extra > 0) {
            rows("extra", table, "table_digest", shown)
                    .values()
                    .forEach(row -> examples.add(new Example("extra", keyOf(row), "", null, json(row))));
        }
        if (different > 0) {
            Map<String, List<@Nullable String>> stored = rows("different", table, "table_digest", shown);
            rows("different", source, "source_digest", shown)
                    .forEach((hash, row) -> addCells(examples, row, requireNonNull(stored.get(hash))));
        }
        return new Differences(sourceRows, missing, extra, different, examples);
    }

    private void addCells(List<Example> examples, List<@Nullable String> fresh, List<@Nullable String> stored) {
        for (int index = 0; index < columns.size(); index++) {
            if (!Objects.equals(fresh.get(index), stored.get(index))) {
                examples.add(new Example(
                        "different", keyOf(fresh), columns.get(index).name(), fresh.get(index), stored.get(index)));
            }
        }
    }

    private long total(String kind) {
        return duck.count("SELECT coalesce(sum(" + kind + "), 0) FROM keys");
    }

    /** One row as text for each of some keys, by the key's hash. */
    private Map<String, List<@Nullable String>> rows(String kind, String side, String digest, int shown) {
        Map<String, List<@Nullable String>> rows = new LinkedHashMap<>();
        String order = key.isEmpty() ? "key" : cells(key.stream(), "");
        duck.list(
                "SELECT DISTINCT ON (key) key::VARCHAR" + (columns.isEmpty() ? "" : ", " + cells(all(), "::VARCHAR"))
                        + " FROM " + side + " WHERE digest IN (SELECT " + digest + " FROM keys WHERE " + kind
                        + " > 0 ORDER BY key LIMIT " + shown + ") ORDER BY " + order,
                result -> {
                    List<@Nullable String> row = new ArrayList<>();
                    while (row.size() < columns.size()) {
                        row.add(result.getString(row.size() + 2));
                    }
                    rows.put(result.getString(1), row);
                    return row;
                });
        return rows;
    }

    private String hashed(StoredTable rows, Function<ColumnPair, String> value) {
        StringJoiner values = new StringJoiner(", ").add("0 AS nothing");
        for (int index = 0; index < columns.size(); index++) {
            values.add((rows.parts().isEmpty() ? "NULL" : value.apply(columns.get(index))) + " AS c" + index);
        }
        String digest = "hash(" + (columns.isEmpty() ? "0" : cells(all(), "")) + ")";
        return "(SELECT *, " + digest + " AS digest, "
                + (key.isEmpty() ? "digest" : "hash(" + cells(key.stream(), "") + ")") + " AS key FROM (SELECT "
                + values
                + (rows.parts().isEmpty() ? " WHERE false" : " FROM " + Sql.readParquet(rows.files()) + " AS compared")
                + "))";
    }

    private Stream<Integer> all() {
        return IntStream.range(0, columns.size()).boxed();
    }

    private static String cells(Stream<Integer> positions, String cast) {
        return positions.map(position -> "c" + position + cast).collect(joining(", "));
    }

    private String keyOf(List<@Nullable String> row) {
        return key.stream()
                .map(index -> columns.get(index).name() + "=" + row.get(index))
                .collect(joining(", "));
    }

    private String json(List<@Nullable String> row) {
        ObjectBuilder object = new ObjectBuilder();
        for (int index = 0; index < columns.size(); index++) {
            String cell = row.get(index);
            object.put(columns.get(index).name(), cell == null ? Value.NULL : JsonString.of(cell));
        }
        return object.build().toJson();
    }
}
