package dev.decant.load.merge;

import dev.decant.destination.Rows;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Puts the rows of a merge into the order of their inputs' ranks. */
public final class MergeOrder {
    /** A row's place, from 1. No column has such a name, since a table's are letters, digits and underscores. */
    static final String POSITION = "\"#position\"";

    private MergeOrder() {}

    /**
     * Sorts unpartitioned rows by their inputs.
     *
     * @param staged how many rows each input gave, in the order of the rows
     */
    public static Rows sorted(
            Rows rows, Map<String, Long> staged, List<String> wanted, Supplier<DuckDb> duck, Path folder) {
        Predicate<String> hasRows = name -> staged.getOrDefault(name, 0L) > 0;
        List<String> order = wanted.stream().filter(hasRows).toList();
        if (order.equals(staged.keySet().stream().filter(hasRows).toList())) {
            return rows;
        }
        Map<String, Integer> ranks = new HashMap<>();
        order.forEach(name -> ranks.put(name, ranks.size()));
        StringJoiner starts = new StringJoiner(", ", "(VALUES ", ") AS starts(\"#start\", \"#rank\")");
        long start = 1;
        for (Map.Entry<String, Long> input : staged.entrySet()) {
            if (input.getValue() > 0) {
                starts.add("(" + start + ", " + ranks.get(input.getKey()) + ")");
                start += input.getValue();
            }
        }
        String query = "SELECT " + Sql.names(rows.schema().names()) + " FROM " + numbered(rows) + " ASOF JOIN " + starts
                + " ON " + POSITION + " >= \"#start\" ORDER BY \"#rank\", " + POSITION;
        return write(query, rows.schema(), duck.get(), folder.resolve("sorted.parquet"));
    }

    /** The rows for a {@code FROM}, with their {@link #POSITION}. */
    static String numbered(Rows rows) {
        return "(SELECT *, row_number() OVER () AS " + POSITION + " FROM " + Sql.readParquet(rows.files()) + ")";
    }

    static Rows write(String query, Schema schema, DuckDb duck, Path file) {
        return new Rows(
                schema,
                List.of(new Part(file, ParquetCopy.write(duck, query, file).rows(), "")));
    }
}
