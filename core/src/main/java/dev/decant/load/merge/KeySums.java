package dev.decant.load.merge;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.Rows;
import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.schema.ColumnType;
import dev.decant.schema.RowBatch;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;

/** Checksums of rows' keys, in any order. They prove that a changed input still has all the keys that it had. */
public final class KeySums {
    private KeySums() {}

    /** The sums of all the rows before each of some positions, which count from 0. */
    public static Map<Long, Long> before(NavigableSet<Long> positions, Rows rows, List<String> key, DuckDb duck) {
        String query = "SELECT (hash(" + Sql.names(key) + ") >> 1)::BIGINT FROM " + Sql.readParquet(rows.files());
        Map<Long, Long> sums = new HashMap<>();
        RowBatch batch = new RowBatch();
        long sum = 0;
        long position = 0;
        Iterator<Long> wanted = positions.iterator();
        long next = wanted.hasNext() ? wanted.next() : -1;
        try (DuckChunks hashes = new DuckChunks(duck, query, List.of(ColumnType.BIGINT))) {
            while (hashes.read(batch)) {
                long[] values = requireNonNull(batch.vector(0)).values();
                for (int row = 0; row < batch.rows(); row++, position++) {
                    if (position == next) {
                        sums.put(position, sum);
                        next = wanted.hasNext() ? wanted.next() : -1;
                    }
                    sum += values[row];
                }
            }
        }
        sums.put(position, sum);
        return sums;
    }
}
