package dev.decant.source;

import static java.util.stream.Collectors.joining;

import dev.decant.error.Place;
import dev.decant.flow.digest.ContentHash;
import dev.decant.report.Reporter;
import dev.decant.scratch.Scratch;
import dev.decant.source.database.Database;
import dev.decant.source.database.ReadRequest;
import dev.decant.source.database.Relation;
import dev.decant.source.database.Watermark;
import dev.decant.source.database.WatermarkLimit;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table, a view or a query of a database. Fetching it writes its extract. */
public final class SourceTable implements ResolvedSource.Fetcher {
    private final Database database;
    private final Relation relation;
    private final Extraction extraction;
    private final Scratch scratch;
    private final Reporter reporter;
    private WatermarkLimit horizon = WatermarkLimit.HELD;
    private @Nullable Path keys;
    private String shape = "";
    private boolean mayReadEarly;
    private @Nullable ExtractFile growing;

    SourceTable(Database database, Relation relation, Extraction extraction, Scratch scratch, Reporter reporter) {
        this.database = database;
        this.relation = relation;
        this.extraction = extraction;
        this.scratch = scratch;
        this.reporter = reporter;
    }

    /** Its name within its database. */
    public String member() {
        return relation.name();
    }

    /** None for a view, a query or a table that has none. */
    public List<String> primaryKey() {
        return relation.kind() == Relation.Kind.TABLE ? database.primaryKey(relation) : List.of();
    }

    /** Of the last fetch. */
    public WatermarkLimit horizon() {
        return horizon;
    }

    /** A hash of the names and types of its columns at the last fetch. */
    public String shape() {
        return shape;
    }

    /** The extract of all its keys at the last fetch, if that was asked for. */
    public @Nullable Path keys() {
        return keys;
    }

    /** Lets its rows be read while they are fetched. Whoever does so must {@link #settle} it if the reading fails. */
    public void readEarly() {
        mayReadEarly = true;
    }

    /** Waits until it is fetched, and says whether a late row has changed a column's type, so that reading starts again. */
    public boolean settle() throws IOException {
        return growing != null && growing.settle();
    }

    String name() {
        return database.name() + "!" + relation.name();
    }

    @Override
    public Content fetch(boolean canStream) throws IOException {
        ExtractFile rows = new ExtractFile(scratch.newFile());
        keys = extraction.key().isEmpty() ? null : scratch.newFile();
        ReadRequest request = new ReadRequest(
                Place.of(name()),
                relation,
                extraction.since(),
                this::floorFor,
                rows,
                extraction.key(),
                keys == null ? rows : new ExtractFile(keys));
        if (mayReadEarly) {
            Thread fetching = new Thread(() -> readInBackground(request), "decant-fetch");
            fetching.setDaemon(true);
            fetching.start();
            growing = rows;
            if (!rows.awaitStart()) {
                return Content.ofGrowing(rows);
            }
        } else {
            horizon = database.read(request, reporter);
        }
        return Content.ofTemporary(rows.path(), Files.size(rows.path()));
    }

    private @Nullable Watermark floorFor(List<ExtractColumn> columns) {
        shape = ContentHash.of(columns.stream()
                .map(column -> column.name() + " " + column.columnType())
                .sorted()
                .collect(joining("\0")));
        return extraction.floors().apply(name(), shape);
    }

    private void readInBackground(ReadRequest request) {
        try {
            horizon = database.read(request, reporter);
            request.rows().end(null);
        } catch (IOException | RuntimeException | Error failure) {
            request.rows().end(failure);
        }
    }
}
