package dev.decant.warehouse;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.Change;
import dev.decant.destination.Layout;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.Rows;
import dev.decant.destination.TableName;
import dev.decant.destination.Widening;
import dev.decant.duck.DuckDb;
import dev.decant.duck.ParquetCopy;
import dev.decant.duck.Sql;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes new parts from old ones, and leaves alone those that an operation does not touch. DuckDB starts only when
 * there is something to rewrite.
 */
final class PartRewriter implements AutoCloseable {
    /** No column has such a name, since a table's are letters, digits and underscores. */
    private static final String FILE = "#file";

    private static final String INPUT = Sql.name(Change.INPUT_COLUMN);

    private final TableName table;
    private final Path folder;
    private @Nullable DuckDb duck;
    private int written;

    PartRewriter(TableName table, Path folder) {
        this.table = table;
        this.folder = folder;
    }

    /** Gives rows a schema that has all their columns, unless a value would not survive its new type. */
    Rows conform(Rows rows, Schema schema) {
        if (rows.parts().isEmpty() || sameColumns(rows.schema(), schema)) {
            return new Rows(schema, rows.parts());
        }
        Map<String, Column> present = new HashMap<>();
        rows.schema().columns().forEach(column -> present.put(column.name(), column));
        StringJoiner values = new StringJoiner(", ");
        for (Column column : schema.columns()) {
            values.add(valueOf(column, present.get(column.name()), rows) + " AS " + Sql.name(column.name()));
        }
        Rows conformed = rewrite(rows, new HashSet<>(rows.parts()), part -> "SELECT " + values + from(part));
        return new Rows(schema, conformed.parts());
    }

    Rows withoutInputs(Rows rows, Set<String> names) {
        String theirs = isOneOf(names);
        return rewrite(rows, holding(rows, names), part -> from(part) + " WHERE (" + theirs + ") IS NOT TRUE");
    }

    Rows withInputsRenamed(Rows rows, Map<String, String> newNames) {
        String newName = "coalesce(MAP(" + list(newNames.keySet()) + ", " + list(newNames.values()) + ")[" + INPUT
                + "], " + INPUT + ")";
        return rewrite(
                rows,
                holding(rows, newNames.keySet()),
                part -> "SELECT * REPLACE (" + newName + " AS " + INPUT + ")" + from(part));
    }

    /** Removes the stored rows whose keys are among the added ones. */
    Rows withoutKeysOf(Rows added, List<String> key, Rows stored, Layout layout) {
        if (added.parts().isEmpty() || stored.parts().isEmpty()) {
            return stored;
        }
        String columns = Sql.names(key);
        String file = Sql.name(FILE);
        // One join finds all the rows, and sorting lets each part's rewrite read only its own.
        duck().execute("CREATE TEMP TABLE displaced AS SELECT " + fileName() + " AS " + file + ", " + columns
                + withFileNames(stored) + " SEMI JOIN " + Sql.readParquet(added.files()) + " AS added USING ("
                + columns + ") ORDER BY 1");
        Set<Part> touched = named(stored, "SELECT DISTINCT " + file + " FROM displaced");
        return rewrite(
                stored,
                touched,
                part -> from(part) + " ANTI JOIN (SELECT " + columns + " FROM displaced WHERE " + file + " = "
                        + Sql.literal(nameOf(part)) + ") USING (" + columns + ")" + order(stored.schema(), layout));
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

    private String valueOf(Column wanted, @Nullable Column present, Rows rows) {
        if (present != null && present.type().equals(wanted.type())) {
            return Sql.name(wanted.name());
        }
        if (present != null && !present.filled() && wanted.type().equals(ColumnType.JSON)) {
            // Among JSON, a null word is a string like any other.
            return "to_json(" + Sql.name(wanted.name()) + ")";
        }
        if (present == null || !present.filled()) {
            return nullOf(wanted);
        }
        Widening widening = new Widening(wanted.name(), present.type(), wanted.type());
        List<String> damaged = duck().list(
                        "SELECT CAST(" + Sql.name(wanted.name()) + " AS VARCHAR) FROM " + Sql.readParquet(rows.files())
                                + " WHERE " + widening.damages() + " LIMIT 1",
                        row -> row.getString(1));
        if (!damaged.isEmpty()) {
            throw widening.refusal(table, damaged.get(0));
        }
        return widening.value();
    }

    private Rows rewrite(Rows rows, Set<Part> touched, Function<Part, String> query) {
        List<Part> parts = new ArrayList<>();
        for (Part part : rows.parts()) {
            Part result = touched.contains(part) ? write(query.apply(part), part.partition()) : part;
            if (result.rows() > 0) {
                parts.add(result);
            }
        }
        return new Rows(rows.schema(), parts);
    }

    private Part write(String query, String partition) {
        Path file = folder.resolve("rewritten-" + written++ + ".parquet");
        return new Part(file, ParquetCopy.write(duck(), query, file).rows(), partition);
    }

    /** The parts that hold rows of some inputs. */
    private Set<Part> holding(Rows rows, Set<String> inputs) {
        return inputs.isEmpty() || rows.parts().isEmpty()
                ? Set.of()
                : named(rows, "SELECT DISTINCT " + fileName() + withFileNames(rows) + " WHERE " + isOneOf(inputs));
    }

    private Set<Part> named(Rows rows, String queryOfFileNames) {
        Set<String> names = new HashSet<>(duck().list(queryOfFileNames, row -> row.getString(1)));
        Set<Part> parts = new HashSet<>(rows.parts());
        parts.removeIf(part -> !names.contains(nameOf(part)));
        return parts;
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

    private static String from(Part part) {
        return " FROM " + Sql.readParquet(List.of(part.file()));
    }

    private static String withFileNames(Rows rows) {
        return " FROM " + Sql.readParquet(rows.files(), "filename = " + Sql.literal(FILE));
    }

    private static String fileName() {
        return "parse_filename(" + Sql.name(FILE) + ")";
    }

    private static String nameOf(Part part) {
        return part.file().getFileName().toString();
    }

    private static String isOneOf(Set<String> inputs) {
        return INPUT + " IN " + inputs.stream().map(Sql::literal).collect(joining(", ", "(", ")"));
    }

    private static String list(Collection<String> texts) {
        return texts.stream().map(Sql::literal).collect(joining(", ", "[", "]"));
    }

    private static String nullOf(Column column) {
        return "CAST(NULL AS " + column.type().sql() + ")";
    }

    private static boolean sameColumns(Schema one, Schema other) {
        return one.names().equals(other.names())
                && one.columns().stream()
                        .map(Column::type)
                        .toList()
                        .equals(other.columns().stream().map(Column::type).toList());
    }
}
