package dev.decant.connectors.files;

import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.destination.Widening;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Fetches a table's files and gives them one schema, to test what must hold of all its rows. */
record PendingTable(ManifestFile file, Schema schema, Path scratch) {
    StoredTable table(List<Entry> kept, Rows added) throws IOException {
        if (schema.columns().isEmpty()) {
            return StoredTable.absent(file.table);
        }
        Path folder = Files.createTempDirectory(scratch, "table");
        List<Part> parts = new ArrayList<>();
        try (DuckDb duck = DuckDb.open()) {
            for (Entry entry : kept) {
                if (!entry.rejects() && entry.rows() > 0) {
                    parts.add(fetch(duck, entry, folder.resolve(parts.size() + ".parquet"))
                            .orElseThrow(() -> DecantException.missing(
                                    file.site.placeOf(entry.path()),
                                    "the checks need this file of " + file.table + ", and it is gone",
                                    "bring it back, or write all the files again with --rebuild")));
                }
            }
            String rest = added.parts().isEmpty() ? "(" + Sql.noRows(schema) + ")" : Sql.readParquet(added.files());
            parts.add(conform(duck, rest, folder.resolve("added.parquet")));
        }
        return new StoredTable(file.table, 0, schema, parts);
    }

    /** No file is rewritten for a wider type, but whoever reads the files together casts their values to it. */
    void requireRoomIn(Schema wider, List<Entry> kept) throws IOException {
        List<Widening> widenings = new ArrayList<>();
        for (Column column : schema.columns()) {
            wider.find(column.name())
                    .filter(next -> column.filled()
                            && (column.type().isNumber() || column.type().isNested())
                            && !next.type().equals(column.type()))
                    .ifPresent(next -> widenings.add(new Widening(column.name(), column.type(), next.type())));
        }
        if (widenings.isEmpty() || kept.isEmpty()) {
            return;
        }
        Path folder = Files.createTempDirectory(scratch, "widened");
        try (DuckDb duck = DuckDb.open()) {
            for (Entry entry : kept) {
                fetch(duck, entry, folder.resolve("part.parquet"))
                        .ifPresent(part -> widenings.forEach(
                                widening -> widening.requireLossless(file.table, List.of(part.file()), duck)));
            }
        }
    }

    /** Gives nothing for a file that holds none of the table's rows, or is gone. */
    private Optional<Part> fetch(DuckDb duck, Entry entry, Path target) throws IOException {
        FileFormat format = FileFormat.of(entry.path()).orElseThrow();
        Path copy = target.resolveSibling("fetched" + format.extension());
        Files.deleteIfExists(copy);
        return entry.rejects() || entry.rows() == 0 || !file.fetch(entry, copy)
                ? Optional.empty()
                : Optional.of(conform(duck, format.reader(copy, schema), target));
    }

    private Part conform(DuckDb duck, String reader, Path target) {
        Schema found = duck.describe("FROM " + reader);
        Set<String> names = new HashSet<>(found.names());
        List<String> texts = found.columns().stream()
                .filter(column -> column.type().equals(ColumnType.TEXT))
                .map(Column::name)
                .toList();
        StringJoiner query = new StringJoiner(", ", "SELECT ", " FROM " + reader);
        for (Column column : schema.columns()) {
            String name = Sql.name(column.name());
            // A column that held only empty text may have got a type since.
            String value = names.contains(column.name()) ? name : "NULL";
            // In a text format, a list is JSON.
            value = column.type().isNested() && texts.contains(column.name())
                    ? "TRY_CAST(" + value + " AS JSON)"
                    : value;
            query.add("TRY_CAST(" + value + " AS " + column.type().sql() + ") AS " + name);
        }
        return new Part(
                target, ParquetCopy.write(duck, query.toString(), target).rows(), "");
    }
}
