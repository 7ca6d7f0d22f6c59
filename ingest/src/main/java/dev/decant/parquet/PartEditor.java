package dev.decant.parquet;

import static java.util.Objects.requireNonNull;

import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.parquet.PartSplicer.Source;
import dev.decant.schema.Column;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Makes edited copies of parts, with their rows in the same order. Only the columns and row groups that change are
 * encoded again.
 */
public final class PartEditor {
    /** Columns of {@link #numbered}. No table has such names, since its own are letters, digits and underscores. */
    public static final String PART = "\"#part\"";

    public static final String ROW = "\"#row\"";

    private final Supplier<DuckDb> duck;
    private final Path folder;
    private int named;

    /** It asks for a DuckDB only if values must be read. The folder is for this editor's files alone. */
    public PartEditor(Supplier<DuckDb> duck, Path folder) {
        this.duck = duck;
        this.folder = folder;
    }

    /** The rows of some parts for a {@code FROM}, with {@link #PART} and {@link #ROW}, both counted from 0. */
    public static String numbered(Schema schema, List<Part> parts) {
        // The aliases keep a table's own columns from hiding DuckDB's.
        StringJoiner aliases = new StringJoiner(", ", " AS t(", "))");
        StringBuilder select =
                new StringBuilder("(SELECT file_index::BIGINT AS " + PART + ", file_row_number AS " + ROW);
        for (int index = 0; index < schema.columns().size(); index++) {
            aliases.add("c" + index);
            select.append(", c" + index + " AS "
                    + Sql.name(schema.columns().get(index).name()));
        }
        return select + from(parts) + aliases;
    }

    /**
     * Gives parts other columns. Those that are not computed keep their values if their type stays, and else are null.
     *
     * @param computed SQL over the old columns, by the name of the new one
     */
    public List<Part> select(List<Part> parts, Schema old, Schema schema, Map<String, String> computed)
            throws IOException {
        if (parts.isEmpty()) {
            return parts;
        }
        Map<String, Integer> positions = new HashMap<>();
        old.columns().forEach(column -> positions.put(column.name(), positions.size()));
        List<Source> sources = new ArrayList<>();
        List<Column> fresh = new ArrayList<>();
        for (Column column : schema.columns()) {
            Integer stored = positions.get(column.name());
            if (computed.containsKey(column.name())) {
                sources.add(new Source(Source.NONE, fresh.size()));
                fresh.add(column);
            } else {
                boolean stays =
                        stored != null && old.columns().get(stored).type().equals(column.type());
                sources.add(new Source(stays ? requireNonNull(stored) : Source.NONE, Source.NONE));
            }
        }
        List<PartFile> files = new ArrayList<>();
        try (PartSplicer splicer = new PartSplicer(schema, newFile());
                DuckChunks rows = fresh.isEmpty() ? null : stream(fresh, select(fresh, computed) + from(parts))) {
            for (Part part : parts) {
                PartFile file = splicer.begin(newFile());
                files.add(file);
                for (StoredGroup group : StoredGroup.allOf(part)) {
                    if (rows == null) {
                        splicer.copy(group, sources, file);
                    } else {
                        splicer.encode(group, sources, rows, new BitSet(), file);
                    }
                }
            }
            splicer.finish(files);
        }
        return IntStream.range(0, parts.size())
                .mapToObj(index -> finished(parts.get(index), files.get(index)))
                .toList();
    }

    /**
     * Removes rows. A part that loses none stays as it is, and one that loses all is left out.
     *
     * @param choice SQL that follows {@code FROM} {@link #numbered} and leaves the rows to remove
     */
    public List<Part> without(List<Part> parts, Schema schema, String choice) throws IOException {
        return parts.isEmpty() ? parts : new RowRemoval(this, schema, parts).remove(choice);
    }

    DuckChunks stream(List<Column> columns, String query) {
        return new DuckChunks(
                duck.get(), query, columns.stream().map(Column::type).toList());
    }

    Path newFile() {
        return folder.resolve("edited-" + named++ + ".parquet");
    }

    static Part finished(Part old, PartFile file) {
        return new Part(file.path(), file.rows(), old.partition());
    }

    static String from(List<Part> parts) {
        return " FROM " + Sql.readParquet(parts.stream().map(Part::file).toList());
    }

    /** Selects columns in their types, each by the SQL that is given for it or else by its name. */
    static String select(List<Column> columns, Map<String, String> values) {
        StringJoiner select = new StringJoiner(", ", "SELECT ", "");
        for (Column column : columns) {
            String name = Sql.name(column.name());
            select.add("CAST(" + values.getOrDefault(column.name(), name) + " AS "
                    + column.type().sql() + ") AS " + name);
        }
        return select.toString();
    }
}
