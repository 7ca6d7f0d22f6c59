package dev.decant.connectors.files;

import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.connectors.files.Manifest.Source;
import dev.decant.destination.Change;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Rows;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Cuts a change's rows and rejects into those of each input. */
final class RowsByInput {
    private final TableName table;
    private final FileLayout layout;
    private final Rows staged;
    private final Rows rejects;
    private final Schema schema;
    private final Supplier<DuckDb> duck;

    /** The parts by the numbers of their first rows. */
    private final NavigableMap<Long, Part> partsByStart = new TreeMap<>();

    /**
     * A file that is yet to be written.
     *
     * @param whole a local file that is it already, which makes the query needless
     */
    record Portion(Entry entry, String query, Optional<Path> whole) {}

    RowsByInput(TableName table, FileLayout layout, Rows staged, Rows rejects, Schema schema, Supplier<DuckDb> duck) {
        this.table = table;
        this.layout = layout;
        this.staged = staged;
        this.rejects = rejects;
        this.schema = schema;
        this.duck = duck;
        long start = 0;
        for (Part part : staged.parts()) {
            partsByStart.put(start, part);
            start += part.rows();
        }
    }

    List<Portion> ofModel() {
        return List.of(stretch(layout.pathOfModel(table), Source.MODEL, 0, staged.count()));
    }

    /**
     * Takes the inputs in the order in which they were staged.
     *
     * @param isReshaped whether SQL has had the rows, so that their order and number say nothing of their inputs
     */
    List<Portion> of(List<LoadedInput> inputs, boolean isReshaped) {
        List<Portion> portions = new ArrayList<>();
        boolean byTag = isReshaped && inputs.size() > 1 && staged.count() > 0;
        Map<String, Long> tagged = byTag ? countByTag(inputs) : Map.of();
        long start = 0;
        for (LoadedInput input : inputs) {
            String path = layout.pathOf(table, input);
            Source source = Source.of(input);
            if (byTag) {
                portions.add(tagged(new Entry(path, source, false, tagged.getOrDefault(input.name(), 0L), ""), staged));
            } else if (!schema.columns().isEmpty()) {
                long rows = isReshaped ? staged.count() : input.rows();
                portions.add(stretch(path, source, start, rows));
                start += rows;
            }
            if (input.rejected() > 0) {
                Entry entry = new Entry(FileLayout.rejectsOf(table, path), source, true, input.rejected(), "");
                portions.add(tagged(entry, rejects));
            }
        }
        return portions;
    }

    private Map<String, Long> countByTag(List<LoadedInput> inputs) {
        Map<String, Long> counts = new HashMap<>();
        if (staged.schema().names().contains(Change.INPUT_COLUMN)) {
            duck.get()
                    .list(
                            "SELECT coalesce(CAST(input AS VARCHAR), ''), count(*) FROM "
                                    + Sql.readParquet(staged.files()) + " GROUP BY 1",
                            row -> Map.entry(row.getString(1), row.getLong(2)))
                    .forEach(count -> counts.put(count.getKey(), count.getValue()));
        }
        if (inputs.stream()
                        .mapToLong(input -> counts.getOrDefault(input.name(), 0L))
                        .sum()
                != staged.count()) {
            throw DecantException.usage(
                    Place.of(table.toString()),
                    "each input gets a file of its own, and the SQL's rows do not say which input they came from",
                    "add --tag input and select that column unchanged, or run the SQL as a model");
        }
        return counts;
    }

    private static Portion tagged(Entry entry, Rows rows) {
        String query = "FROM " + Sql.readParquet(rows.files()) + " WHERE input = "
                + Sql.literal(entry.source().name());
        return new Portion(entry, query, Optional.empty());
    }

    private Portion stretch(String path, Source source, long start, long rows) {
        Entry entry = new Entry(path, source, false, rows, "");

        if (rows == 0) {
            return new Portion(entry, Sql.noRows(schema), Optional.empty());
        }
        long first = Objects.requireNonNull(partsByStart.floorKey(start));
        long skipped = start - first;
        List<Part> parts = List.copyOf(partsByStart.subMap(first, start + rows).values());
        if (layout.format().kind() == FileFormat.Kind.PARQUET
                && parts.size() == 1
                && parts.get(0).rows() == rows) {
            return new Portion(entry, "", Optional.of(parts.get(0).file()));
        }
        String all = "FROM " + Sql.readParquet(parts.stream().map(Part::file).toList());
        return new Portion(entry, all + bounds(parts, skipped, rows), Optional.empty());
    }

    /** Unlike an offset, a row's number lets DuckDB pass over row groups, and keep no rows in memory. */
    private String bounds(List<Part> parts, long skipped, long rows) {
        if (staged.schema().names().stream().anyMatch(name -> name.matches("(?i)file_(index|row_number)"))) {
            return " LIMIT " + rows + " OFFSET " + skipped;
        }
        int last = parts.size() - 1;
        long end = skipped
                + rows
                - parts.subList(0, last).stream().mapToLong(Part::rows).sum();
        return last == 0
                ? " WHERE file_row_number >= " + skipped + " AND file_row_number < " + end
                : " WHERE (file_index > 0 OR file_row_number >= " + skipped + ") AND (file_index < " + last
                        + " OR file_row_number < " + end + ")";
    }
}
