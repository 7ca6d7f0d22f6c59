package dev.decant.connectors.files;

import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.connectors.files.Manifest.Source;
import dev.decant.connectors.files.RowsByInput.Portion;
import dev.decant.destination.Change;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.Run;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which files a run keeps, writes and deletes, and leaves the doing to {@link Publication}. */
final class FilesTransaction implements Transaction {

    private final ManifestFile file;
    private final FileLayout layout;
    private final PathClaims writer;
    private final Reporter reporter;
    private final Manifest found;
    private final Scratch scratch;

    private @Nullable FileEdits prepared;
    private @Nullable DuckDb duck;
    private int outgoing;

    FilesTransaction(ManifestFile file, FileLayout layout, PathClaims writer, Reporter reporter) throws IOException {
        this.file = file;
        this.layout = layout;
        this.writer = writer;
        this.reporter = reporter;
        this.found = file.readSettled(writer, reporter);
        this.scratch = Scratch.create();
    }

    @Override
    public TableState state() {
        return found.state();
    }

    @Override
    public Path workFolder() {
        return scratch.folder();
    }

    @Override
    public boolean keepsInputsApart() {
        return true;
    }

    @Override
    public PreparedTable prepare(Change change) throws IOException {
        FileEdits edits = new FileEdits(found);
        change.applyTo(edits);
        prepared = edits;
        new PendingTable(file, found.schema(), workFolder()).requireRoomIn(edits.schema, edits.kept);
        return new PreparedTable(
                edits.schema,
                Manifest.rowsIn(edits.kept) + edits.rows().count(),
                columns -> new PendingTable(file, edits.schema, workFolder()).table(edits.kept, edits.rows()));
    }

    /** Deletes the table's files, and then its record. */
    void drop() throws IOException {
        new Publication(file, found, writer, workFolder())
                .publish(
                        Schema.EMPTY,
                        Ledger.EMPTY,
                        List.of(),
                        List.of(),
                        portion -> portion.whole().orElseThrow());
        file.delete();
    }

    @Override
    public void abandon() {
        prepared = null;
    }

    @Override
    public void commit(Ledger ledger, Run run) throws IOException {
        publish(prepared == null ? new FileEdits(found) : prepared, ledger);
    }

    @Override
    public void remember(Ledger ledger) throws IOException {
        publish(new FileEdits(found), ledger);
    }

    /** Files keep no history. */
    @Override
    public void recordFailure(Run run) {}

    @Override
    public void close() {
        try (scratch;
                file.store) {
            if (duck != null) {
                duck.close();
            }
        }
    }

    private void publish(FileEdits edits, Ledger ledger) throws IOException {
        Schema schema = edits.schema;
        List<LoadedInput> added = edits.addition == null ? List.of() : edits.addition.inputs();
        refuseOwnFiles(added);
        Moves moves = new Moves(file, layout, workFolder());
        moves.follow(edits);

        RowsByInput cutter = new RowsByInput(file.table, layout, edits.rows(), edits.rejects, schema, this::duck);
        boolean isModel = layout.isModel() && edits.addition != null;
        List<Portion> portions = new ArrayList<>(isModel ? cutter.ofModel() : cutter.of(added, layout.hasSql()));
        if (Manifest.rowsIn(portions.stream().map(Portion::entry).toList())
                != edits.rows().count()) {
            throw new IllegalStateException("the inputs' rows do not add up to those staged");
        }
        Set<Source> earlier = ledger.inputs().stream().map(Source::of).collect(Collectors.toCollection(HashSet::new));
        added.stream().map(Source::of).forEach(earlier::remove);
        portions.addAll(0, moves.moving);
        List<Entry> kept = withoutReloaded(moves.staying, earlier, portions);
        requireOwnPaths(kept, portions);
        new Publication(file, found, writer, workFolder())
                .publish(
                        schema,
                        ledger,
                        kept,
                        portions,
                        portion -> portion.whole().isPresent() ? portion.whole().get() : write(portion));
    }

    /** A source that takes in the destination would add the table's rows to it again with every run. */
    private void refuseOwnFiles(List<LoadedInput> added) {
        Set<String> own = found.files().stream()
                .map(entry -> file.site.inputPrefix() + entry.path())
                .collect(Collectors.toSet());
        for (LoadedInput input : added) {
            if (own.contains(input.place().input())) {
                throw DecantException.usage(
                        input.place(),
                        "this input is one of the files that " + file.table + " is written to",
                        "narrow the source, or choose a --to outside it");
            }
        }
    }

    /** Most runs need none. */
    private DuckDb duck() {
        if (duck == null) {
            duck = DuckDb.open();
        }
        return duck;
    }

    private synchronized Path write(Portion portion) throws IOException {
        FileFormat format = layout.format();
        Path local = workFolder().resolve("outgoing" + outgoing++ + format.extension());
        long rows = format.write(duck(), portion.query(), local, reporter);
        if (rows != portion.entry().rows()) {
            throw new IllegalStateException(rows + " rows were written for " + portion.entry());
        }
        return local;
    }

    /** The files of an input that an unfinished run has spoiled stay until that input is loaded again. */
    private static List<Entry> withoutReloaded(List<Entry> entries, Set<Source> recorded, List<Portion> portions) {
        Set<String> marks =
                portions.stream().flatMap(portion -> marksOf(portion.entry())).collect(Collectors.toSet());
        return entries.stream()
                .filter(entry ->
                        recorded.contains(entry.source()) || marksOf(entry).noneMatch(marks::contains))
                .toList();
    }

    private static Stream<String> marksOf(Entry entry) {
        return Stream.of(
                "name " + entry.source().name(), "hash " + entry.source().hash(), "path " + entry.path());
    }

    private void requireOwnPaths(List<Entry> kept, List<Portion> portions) {
        Map<String, Entry> owners = new HashMap<>();
        kept.forEach(entry -> owners.put(entry.path(), entry));
        for (Portion portion : portions) {
            Entry entry = portion.entry();
            Entry rival = owners.put(entry.path(), entry);
            if (rival != null) {
                throw DecantException.usage(
                        file.site.placeOf(entry.path()),
                        rival.source().name() + " and " + entry.source().name() + " would both have this path",
                        "tell them apart in --layout, with ${path}, ${run}, ${date} or a variable of --each");
            }
        }
    }
}
