package dev.decant.connectors.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.connectors.files.Manifest.Source;
import dev.decant.connectors.files.Portions.Portion;
import dev.decant.destination.Change;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.duck.Sql;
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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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

    /**
     * Sorts the files by what has become of their inputs.
     *
     * @param retags whether a file is to name its input anew in its rows
     */
    void follow(List<Entry> entries, Ledger before, List<LoadedInput> after, Predicate<Entry> retags)
            throws IOException {
        Map<Source, LoadedInput> renames = renamesOf(before.inputs(), after);
        for (Entry entry : entries) {
            LoadedInput input = renames.get(entry.source());
            if (input == null) {
                staying.add(entry);
                continue;
            }
            String path = layout.pathOf(file.table, input);
            Entry moved =
                    entry.movedTo(entry.rejects() ? FileLayout.rejectsOf(file.table, path) : path, Source.of(input));
            FileFormat format = FileFormat.of(entry.path()).orElseThrow();
            Path copy = scratch.resolve("moving" + moving.size() + format.extension());
            boolean isRetagged = retags.test(entry) && entry.rows() > 0;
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

    private static Map<Source, LoadedInput> renamesOf(List<LoadedInput> before, List<LoadedInput> after) {
        Set<Source> gone = before.stream().map(Source::of).collect(Collectors.toCollection(LinkedHashSet::new));
        Map<Source, Deque<LoadedInput>> arrivals = new HashMap<>();
        for (LoadedInput input : after) {
            if (!gone.remove(Source.of(input))) {
                arrivals.computeIfAbsent(Source.of(input).unnamed(), key -> new ArrayDeque<>())
                        .add(input);
            }
        }
        Map<Source, LoadedInput> renames = new HashMap<>();
        gone.forEach(old -> renames.computeIfAbsent(
                old,
                key -> arrivals.getOrDefault(old.unnamed(), new ArrayDeque<>()).poll()));
        return renames;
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
