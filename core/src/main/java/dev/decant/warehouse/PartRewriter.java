package dev.decant.warehouse;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.Change;
import dev.decant.destination.Layout;
import dev.decant.destination.Operation;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.Rows;
import dev.decant.destination.TableName;
import dev.decant.destination.Widening;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.parquet.PartEditor;
import dev.decant.parquet.QueryParts;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.Partitioning;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes new parts from old ones, and leaves alone those that an operation does not touch. DuckDB starts only when
 * there is something to rewrite.
 */
final class PartRewriter implements AutoCloseable {
    private static final String INPUT = Sql.name(Change.INPUT_COLUMN);

    private final TableName table;
    private final Path folder;
    private final PartEditor editor;
    private @Nullable DuckDb duck;
    private int written;

    PartRewriter(TableName table, Path folder) {
        this.table = table;
        this.folder = folder;
        this.editor = new PartEditor(this::duck, folder);
    }

    /** Gives rows a schema that has all their columns, unless a value would not survive its new type. */
    Rows conform(Rows rows, Schema schema) throws IOException {
        if (rows.parts().isEmpty() || rows.schema().hasColumnsOf(schema)) {
            return new Rows(schema, rows.parts());
        }
        Map<String, ColumnType> wanted = new HashMap<>();
        schema.columns().forEach(column -> wanted.put(column.name(), column.type()));
        Map<String, String> converted = new HashMap<>();
        for (Column column : rows.schema().columns()) {
            ColumnType type = wanted.getOrDefault(column.name(), column.type());
            if (column.filled() && !type.equals(column.type())) {
                converted.put(column.name(), widened(column, type, rows));
            } else if (type.isNested() && column.type().equals(ColumnType.TEXT)) {
                new Widening(column.name(), ColumnType.UNKNOWN, type).requireLossless(table, rows.files(), duck());
            } else if (type.equals(ColumnType.JSON) && !type.equals(column.type())) {
                // Among JSON, a null word is a string like any other.
                converted.put(column.name(), "to_json(" + Sql.name(column.name()) + ")");
            }
        }
        return new Rows(schema, editor.select(rows.parts(), rows.schema(), schema, converted));
    }

    Rows withoutInputs(Rows rows, Set<String> names) throws IOException {
        return names.isEmpty() ? rows : without(rows, "WHERE " + isOneOf(names));
    }

    Rows withInputsRenamed(Rows rows, Map<String, String> newNames) throws IOException {
        if (newNames.isEmpty() || rows.parts().isEmpty()) {
            return rows;
        }
        List<Integer> holding = duck().list(
                        "SELECT DISTINCT " + PartEditor.PART + " FROM "
                                + PartEditor.numbered(rows.schema(), rows.parts()) + " WHERE "
                                + isOneOf(newNames.keySet()),
                        row -> row.getInt(1));
        String newName = "coalesce(MAP(" + list(newNames.keySet()) + ", " + list(newNames.values()) + ")[" + INPUT
                + "], " + INPUT + ")";
        List<Part> parts = new ArrayList<>(rows.parts());
        Iterator<Part> renamed = editor.select(
                        holding.stream().map(parts::get).toList(),
                        rows.schema(),
                        rows.schema(),
                        Map.of(Change.INPUT_COLUMN, newName))
                .iterator();
        holding.forEach(index -> parts.set(index, renamed.next()));
        return new Rows(rows.schema(), parts);
    }

    /** Removes the stored rows whose keys are among the added ones. */
    Rows withoutKeysOf(Rows added, List<String> key, Rows stored) throws IOException {
        return added.parts().isEmpty()
                ? stored
                : without(
                        stored,
                        "SEMI JOIN " + Sql.readParquet(added.files()) + " AS added USING (" + Sql.names(key) + ")");
    }

    /** Removes the added rows that a stored row of the same key is later than. */
    Rows withoutOlderThan(Rows stored, List<String> key, String latest, Rows added) throws IOException {
        if (stored.parts().isEmpty()) {
            return added;
        }
        String newest = "(SELECT " + Sql.names(key) + ", max(" + Sql.name(latest) + ") AS \"#stored\" FROM "
                + Sql.readParquet(stored.files()) + " SEMI JOIN " + Sql.readParquet(added.files()) + " AS added USING ("
                + Sql.names(key) + ") GROUP BY ALL)";
        return without(
                added,
                "JOIN " + newest + " AS newest USING (" + Sql.names(key) + ") WHERE "
                        + Operation.Upsert.isLater("\"#stored\"", Sql.name(latest)));
    }

    /** Gives the added rows the values that the stored rows of their keys have in some columns. */
    Rows withValuesOf(Rows stored, List<String> key, Set<String> columns, Rows added) {
        if (columns.isEmpty() || stored.parts().isEmpty() || added.parts().isEmpty()) {
            return added;
        }
        String keys = Sql.names(key);
        String last = "(SELECT " + keys + ", " + Sql.names(columns) + " FROM "
                + PartEditor.numbered(stored.schema(), stored.parts()) + " SEMI JOIN "
                + Sql.readParquet(added.files()) + " AS added USING (" + keys
                + ") QUALIFY row_number() OVER (PARTITION BY " + keys
                + " ORDER BY " + PartEditor.PART + " DESC, " + PartEditor.ROW + " DESC) = 1)";
        String query = added.schema().names().stream()
                        .map(name -> (columns.contains(name) ? "stored." : "added.") + Sql.name(name))
                        .collect(joining(", ", "SELECT ", " FROM "))
                + PartEditor.numbered(added.schema(), added.parts()) + " AS added LEFT JOIN " + last
                + " AS stored USING (" + keys
                + ") ORDER BY " + PartEditor.PART + ", " + PartEditor.ROW;
        return new Rows(added.schema(), List.of(write(query, "")));
    }

    /** Writes rows anew, partitioned and sorted. */
    Rows arrange(Rows rows, Layout layout) throws IOException {
        if (rows.parts().isEmpty()) {
            return rows;
        }
        String query = "FROM " + Sql.readParquet(rows.files()) + order(rows.schema(), layout);
        Path arranged = Files.createDirectory(folder.resolve("arranged"));
        return new Rows(
                rows.schema(), QueryParts.write(duck(), query, arranged, partitioningIn(rows.schema(), layout)));
    }

    /** Makes one part of each group, in the place of its first. */
    Rows join(Rows rows, List<List<Part>> groups, Layout layout) {
        List<Part> parts = new ArrayList<>(rows.parts());
        for (List<Part> group : groups) {
            Part first = group.get(0);
            String query =
                    "FROM " + Sql.readParquet(group.stream().map(Part::file).toList());
            parts.set(parts.indexOf(first), write(query + order(rows.schema(), layout), first.partition()));
            parts.removeAll(new HashSet<>(group));
        }
        return new Rows(rows.schema(), parts);
    }

    /** One part with no rows, from which any reader learns the columns. */
    Rows empty(Schema schema) {
        return new Rows(schema, List.of(write(Sql.noRows(schema), "")));
    }

    @Override
    public void close() {
        if (duck != null) {
            duck.close();
        }
    }

    private String widened(Column column, ColumnType type, Rows rows) {
        Widening widening = new Widening(column.name(), column.type(), type);
        widening.requireLossless(table, rows.files(), duck());
        return widening.value();
    }

    private Rows without(Rows rows, String choice) throws IOException {
        return new Rows(rows.schema(), editor.without(rows.parts(), rows.schema(), choice));
    }

    private Part write(String query, String partition) {
        Path file = folder.resolve("rewritten-" + written++ + ".parquet");
        return new Part(file, ParquetCopy.write(duck(), query, file).rows(), partition);
    }

    private DuckDb duck() {
        if (duck == null) {
            duck = DuckDb.open();
        }
        return duck;
    }

    /** DuckDB knows a column only by its name in the table, and the option may spell it as the input does. */
    private static @Nullable Partitioning partitioningIn(Schema schema, Layout layout) {
        Partitioning given = layout.partitioning();
        if (given == null) {
            return null;
        }
        Column column = OptionColumns.find(schema, "--partition", given.column());
        return new Partitioning(column.name(), given.unit(), given.limit());
    }

    private static String order(Schema schema, Layout layout) {
        return layout.cluster().isEmpty() ? "" : " ORDER BY " + Sql.names(layout.clusterIn(schema));
    }

    private static String isOneOf(Set<String> inputs) {
        return INPUT + " IN " + inputs.stream().map(Sql::literal).collect(joining(", ", "(", ")"));
    }

    private static String list(Collection<String> texts) {
        return texts.stream().map(Sql::literal).collect(joining(", ", "[", "]"));
    }
}
