package dev.decant.connectors.files;

import dev.decant.connectors.bucket.ObjectStore.Item;
import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.destination.Conflict;
import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.duck.DuckDb;
import dev.decant.duck.ParquetCopy;
import dev.decant.duck.Sql;
import dev.decant.error.DecantException;
import dev.decant.schema.Column;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Fetches a table's files and gives them one schema, for the checks. */
record Readback(ManifestFile file, Schema schema, Path scratch) {
    StoredTable table(List<Entry> kept, Rows added) throws IOException {
        if (schema.columns().isEmpty()) {
            return StoredTable.absent(file.table);
        }
        Path folder = Files.createTempDirectory(scratch, "table");
        List<Part> parts = new ArrayList<>();
        try (DuckDb duck = DuckDb.open()) {
            for (Entry entry : kept) {
                if (!entry.rejects() && entry.rows() > 0) {
                    FileFormat format = FileFormat.of(entry.path()).orElseThrow();
                    Path copy = fetch(entry, folder.resolve("fetched" + parts.size() + format.extension()));
                    parts.add(conform(duck, format.reader(copy, schema), folder.resolve(parts.size() + ".parquet")));
                    Files.delete(copy);
                }
            }
            String rest = added.parts().isEmpty() ? "(" + Sql.noRows(schema) + ")" : Sql.readParquet(added.files());
            parts.add(conform(duck, rest, folder.resolve("added.parquet")));
        }
        return new StoredTable(file.table, 0, schema, parts);
    }

    private Path fetch(Entry entry, Path copy) throws IOException {
        Optional<Item> item = file.store.find(file.site.keyOf(entry.path()));
        if (item.isEmpty()) {
            file.requireUnchanged();
            throw DecantException.missing(
                    file.site.placeOf(entry.path()),
                    "the checks need this file of " + file.table + ", and it is gone",
                    "bring it back, or write all the files again with --rebuild");
        }
        try (InputStream bytes = file.store.read(item.get(), 0).orElseThrow(() -> new Conflict(file.table))) {
            if (Files.copy(bytes, copy) != item.get().size()) {
                throw new EOFException(entry.path() + " was cut short");
            }
        }
        return copy;
    }

    private Part conform(DuckDb duck, String reader, Path target) {
        Set<String> names = new HashSet<>(duck.describe("FROM " + reader).names());
        StringJoiner query = new StringJoiner(", ", "SELECT ", " FROM " + reader);
        for (Column column : schema.columns()) {
            String name = Sql.name(column.name());
            // A column that held only empty text may have got a type since.
            String value = names.contains(column.name()) ? name : "NULL";
            query.add("TRY_CAST(" + value + " AS " + column.type().sql() + ") AS " + name);
        }
        return new Part(
                target, ParquetCopy.write(duck, query.toString(), target).rows(), "");
    }
}
