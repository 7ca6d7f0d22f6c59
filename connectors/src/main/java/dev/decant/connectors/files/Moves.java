package dev.decant.connectors.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.connectors.files.Manifest.Source;
import dev.decant.connectors.files.RowsByInput.Portion;
import dev.decant.destination.Change;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Operation;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Schema;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Lets the files of renamed inputs follow them, so that the old paths are free for new inputs. */
final class Moves {
    /** The files that remain where they are. */
    final List<Entry> staying = new ArrayList<>();

    /** Those that are to be written again. All are fetched first, since one may take another's path. */
    final List<Portion> moving = new ArrayList<>();

    private final ManifestFile file;
    private final FileLayout layout;
    private final Path scratch;

    Moves(ManifestFile file, FileLayout layout, Path scratch) {
        this.file = file;
        this.layout = layout;
        this.scratch = scratch;
    }

    /** Sorts the files that a change keeps by what has become of their inputs. */
    void follow(FileEdits edits) throws IOException {
        for (Entry entry : edits.kept) {
            Operation.Rename rename = edits.renames.get(entry.source());
            if (rename == null) {
                staying.add(entry);
                continue;
            }
            LoadedInput input = rename.input().movedTo(rename.to());
            String path = layout.pathOf(file.table, input);
            Entry moved =
                    entry.movedTo(entry.rejects() ? FileLayout.rejectsOf(file.table, path) : path, Source.of(input));
            FileFormat format = FileFormat.of(entry.path()).orElseThrow();
            Path copy = scratch.resolve("moving" + moving.size() + format.extension());
            boolean isRetagged = (entry.rejects() || edits.retagsRows) && entry.rows() > 0;
            if ((!isRetagged && moved.path().equals(entry.path())) || !file.fetch(entry, copy)) {
                staying.add(moved);
            } else if (isRetagged && format.kind() != FileFormat.Kind.JSONL) {
                String query = "SELECT * REPLACE (" + Sql.literal(input.name()) + " AS input) FROM "
                        + format.reader(copy, Schema.EMPTY);
                moving.add(new Portion(moved, query, Optional.empty()));
            } else {
                moving.add(new Portion(moved, "", Optional.of(isRetagged ? retagLines(copy, input.name()) : copy)));
            }
        }
    }

    /** Unlike DuckDB, Gson keeps the digits of every number without knowing its type. */
    private static Path retagLines(Path lines, String name) throws IOException {
        Path target = lines.resolveSibling("retagged-" + lines.getFileName());
        boolean gzip = lines.toString().endsWith(".gz");
        try (InputStream stored = Files.newInputStream(lines);
                OutputStream plain = Files.newOutputStream(target);
                BufferedReader in =
                        new BufferedReader(new InputStreamReader(gzip ? new GZIPInputStream(stored) : stored, UTF_8));
                Writer out = new OutputStreamWriter(gzip ? new GZIPOutputStream(plain) : plain, UTF_8)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                JsonObject row = JsonParser.parseString(line).getAsJsonObject();
                row.addProperty(Change.INPUT_COLUMN, name);
                out.write(row + "\n");
            }
        }
        return target;
    }
}
