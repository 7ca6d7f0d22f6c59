package dev.decant.parquet;

import static java.util.Objects.requireNonNull;

import dev.decant.duckdb.DuckChunks;
import dev.decant.parquet.PartSplicer.Source;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.RowBatch;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Takes rows out of parts by their positions. An anti join would shuffle those that stay. */
final class RowRemoval {
    /** Parts up to this size are read whole and by one query, which is quicker than a query for each. */
    private static final long SMALL_ROWS = PartWriter.Limits.PARTITIONED.groupRows();

    private final PartEditor editor;
    private final Schema schema;
    private final List<Part> parts;
    private final String select;
    private final List<Source> stored = new ArrayList<>();
    private final List<Source> fresh = new ArrayList<>();
    /** By the position of a part: the rows that it loses, and its new file. */
    private final Map<Integer, BitSet> removed = new TreeMap<>();

    private final Map<Integer, PartFile> files = new HashMap<>();

    RowRemoval(PartEditor editor, Schema schema, List<Part> parts) {
        this.editor = editor;
        this.schema = schema;
        this.parts = parts;
        this.select = PartEditor.select(schema.columns(), Map.of());
        for (int column = 0; column < schema.columns().size(); column++) {
            stored.add(new Source(column, Source.NONE));
            fresh.add(new Source(Source.NONE, column));
        }
    }

    /** See {@link PartEditor#without}. */
    List<Part> remove(String choice) throws IOException {
        find(choice);
        List<Integer> shrinking =
                removed.keySet().stream().filter(this::keepsAny).toList();
        if (!shrinking.isEmpty()) {
            try (PartSplicer splicer = new PartSplicer(schema, editor.newFile())) {
                shrinking.forEach(index -> files.put(index, splicer.begin(editor.newFile())));
                spliceSmall(shrinking.stream().filter(this::isSmall).toList(), splicer);
                for (int index : shrinking) {
                    if (!isSmall(index)) {
                        spliceLarge(index, splicer);
                    }
                }
                splicer.finish(files.values());
            }
        }
        List<Part> result = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            PartFile file = files.get(index);
            if (!removed.containsKey(index)) {
                result.add(parts.get(index));
            } else if (file != null) {
                result.add(PartEditor.finished(parts.get(index), file));
            }
        }
        return result;
    }

    private void find(String choice) {
        List<Column> position = List.of(Column.of("part", ColumnType.BIGINT), Column.of("row", ColumnType.BIGINT));
        String query = "SELECT " + PartEditor.PART + ", " + PartEditor.ROW + " FROM "
                + PartEditor.numbered(schema, parts) + " " + choice;
        RowBatch batch = new RowBatch();
        try (DuckChunks found = editor.stream(position, query)) {
            while (found.read(batch)) {
                long[] indexes = requireNonNull(batch.vector(0)).values();
                long[] rows = requireNonNull(batch.vector(1)).values();
                for (int at = 0; at < batch.rows(); at++) {
                    removed.computeIfAbsent((int) indexes[at], index -> new BitSet())
                            .set(Math.toIntExact(rows[at]));
                }
            }
        }
    }

    private void spliceSmall(List<Integer> indexes, PartSplicer splicer) throws IOException {
        if (indexes.isEmpty()) {
            return;
        }
        String from = PartEditor.from(indexes.stream().map(parts::get).toList());
        try (DuckChunks rows = editor.stream(schema.columns(), select + from)) {
            for (int index : indexes) {
                for (StoredGroup group : StoredGroup.allOf(parts.get(index))) {
                    splicer.encode(group, fresh, rows, removedOf(index), requireNonNull(files.get(index)));
                }
            }
        }
    }

    /** Reads each run of row groups that lose some of their rows by a query of its own. */
    private void spliceLarge(int index, PartSplicer splicer) throws IOException {
        PartFile file = requireNonNull(files.get(index));
        List<StoredGroup> run = new ArrayList<>();
        for (StoredGroup group : StoredGroup.allOf(parts.get(index))) {
            int first = Math.toIntExact(group.firstRow);
            int lost = removedOf(index).get(first, first + group.rows).cardinality();
            if (lost > 0 && lost < group.rows) {
                run.add(group);
            } else {
                encode(run, index, splicer);
                run.clear();
                if (lost == 0) {
                    splicer.copy(group, stored, file);
                }
            }
        }
        encode(run, index, splicer);
    }

    private void encode(List<StoredGroup> run, int index, PartSplicer splicer) throws IOException {
        if (run.isEmpty()) {
            return;
        }
        StoredGroup last = run.get(run.size() - 1);
        String range = " BETWEEN " + run.get(0).firstRow + " AND " + (last.firstRow + last.rows - 1);
        try (DuckChunks rows = editor.stream(schema.columns(), selectOf(index) + " WHERE " + PartEditor.ROW + range)) {
            for (StoredGroup group : run) {
                splicer.encode(group, fresh, rows, removedOf(index), requireNonNull(files.get(index)));
            }
        }
    }

    private String selectOf(int index) {
        return select + " FROM " + PartEditor.numbered(schema, List.of(parts.get(index)));
    }

    private BitSet removedOf(int index) {
        return requireNonNull(removed.get(index));
    }

    private boolean keepsAny(int index) {
        return removedOf(index).cardinality() < parts.get(index).rows();
    }

    private boolean isSmall(int index) {
        return parts.get(index).rows() <= SMALL_ROWS;
    }
}
