package dev.decant.cli.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.scratch.Scratch;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Lends the warehouse's tables to a notebook's Spark session, each version as a folder of links to its parts. A DataFrame
 * is read long after it is made, so whatever was lent stays until the session ends.
 */
public final class SparkTables implements Closeable {
    private static final Set<Kind> UNKNOWN_TO_SPARK =
            Set.of(Kind.TIME, Kind.TIMETZ, Kind.TIME_NS, Kind.TIMESTAMP_NS, Kind.UUID, Kind.INTERVAL, Kind.GEOMETRY);

    private final Warehouse warehouse;
    private final Scratch scratch = Scratch.create();
    private final List<Snapshot> held = new ArrayList<>();
    private final Map<Version, Path> folders = new HashMap<>();
    private final Map<Path, Path> copies = new HashMap<>();

    private record Version(TableName name, List<Path> files) {}

    public SparkTables(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /**
     * Answers each line with one of JSON: the line itself, a folder for Spark's catalog, and the dataset, name and folder
     * of each table in the latest commit. It ends with its input, and so with the kernel, however that ends.
     */
    public void serve(InputStream in, OutputStream out) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(in, UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            Value catalog = JsonString.of(scratch.folder().resolve("catalog").toString());
            out.write((JsonArray.of(JsonString.of(request), catalog, latest()).toJson() + "\n").getBytes(UTF_8));
            out.flush();
        }
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            for (Snapshot snapshot : held) {
                snapshot.close();
            }
        }
    }

    private JsonArray latest() throws IOException {
        Snapshot snapshot = warehouse.snapshot();
        held.add(snapshot);
        int known = folders.size();
        List<Value> tables = new ArrayList<>();
        for (StoredTable table : snapshot.tables()) {
            if (!table.files().isEmpty()) {
                String dataset = table.name().dataset();
                tables.add(JsonArray.of(
                        dataset == null ? Value.NULL : JsonString.of(dataset),
                        JsonString.of(table.name().name()),
                        JsonString.of(folder(table).toString())));
            }
        }
        if (folders.size() == known) {
            held.remove(held.size() - 1).close();
        }
        return JsonArray.copyOf(tables);
    }

    private Path folder(StoredTable table) throws IOException {
        Version version = new Version(table.name(), table.files());
        Path folder = folders.get(version);
        if (folder == null) {
            folder = Files.createDirectory(scratch.folder().resolve("table-" + folders.size()));
            List<Path> files = readable(table);
            for (int index = 0; index < files.size(); index++) {
                Path link = folder.resolve(String.format(Locale.ROOT, "%06d.parquet", index));
                Files.createSymbolicLink(link, files.get(index).toAbsolutePath());
            }
            folders.put(version, folder);
        }
        return folder;
    }

    /** Spark refuses a whole file for one column of a type that it lacks, so it gets copies with text there. */
    private List<Path> readable(StoredTable table) throws IOException {
        if (table.schema().columns().stream()
                .allMatch(column -> forSpark(column.type()).equals(column.type()))) {
            return table.files();
        }
        String select = table.schema().columns().stream()
                .map(column -> "CAST(" + Sql.name(column.name()) + " AS "
                        + forSpark(column.type()).sql() + ") AS " + Sql.name(column.name()))
                .collect(joining(", ", "SELECT ", " FROM "));
        List<Path> files = new ArrayList<>();
        try (DuckDb duck = DuckDb.open()) {
            for (Path part : table.files()) {
                Path copy = copies.get(part);
                if (copy == null) {
                    copy = scratch.folder().resolve("copy-" + copies.size() + ".parquet");
                    ParquetCopy.write(duck, select + Sql.readParquet(List.of(part)), copy);
                    copies.put(part, copy);
                }
                files.add(copy);
            }
        }
        return files;
    }

    private static ColumnType forSpark(ColumnType type) {
        return type.withScalars(scalar -> UNKNOWN_TO_SPARK.contains(scalar.kind()) ? ColumnType.TEXT : scalar);
    }
}
