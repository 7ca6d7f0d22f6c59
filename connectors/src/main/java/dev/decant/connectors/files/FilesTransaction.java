package dev.decant.connectors.files;

import dev.decant.connectors.files.Manifest.Entry;
import dev.decant.connectors.files.Manifest.Source;
import dev.decant.connectors.files.Portions.Portion;
import dev.decant.destination.Change;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Prospect;
import dev.decant.destination.Run;
import dev.decant.destination.SchemaUnion;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.duck.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.output.Scratch;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out which files a run keeps, writes and deletes, and leaves the doing to {@link Publication}. */
final class FilesTransaction implements Transaction {
    private final ManifestFile file;
    private final FileLayout layout;
    private final Claimant writer;
    private final Reporter reporter;
    private final Manifest found;
    private final Scratch scratch;

    private @Nullable Change prepared;

    FilesTransaction(ManifestFile file, FileLayout layout, Claimant writer, Reporter reporter) throws IOException {
        this.file = file;
        this.layout = layout;
        this.writer = writer;
        this.reporter = reporter;
        this.found = file.readSettled(writer);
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
    public Prospect prepare(Change change) {
        prepared = change;
        Schema schema = schemaAfter(change);
        List<Entry> kept = keptBy(change);
        return new Prospect(
                schema,
                Manifest.rowsIn(kept) + change.rows().count(),
                () -> new Readback(file, schema, workFolder()).table(kept, change.rows()));
    }

    @Override
    public void abandon() {
        prepared = null;
    }

    @Override
    public void commit(Ledger ledger, Run run) throws IOException {
        Change change = prepared;
        if (change == null) {
            remember(ledger);
            return;
        }
        Schema schema = schemaAfter(change);
        int firstNew = ledger.inputs().size() - run.inputs();
        List<Entry> kept = renamed(keptBy(change), ledger.inputs().subList(0, firstNew));
        List<LoadedInput> added =
                ledger.inputs().subList(firstNew, ledger.inputs().size());
        try (DuckDb duck = DuckDb.open()) {
            Portions cutter = new Portions(file.table, layout, change, schema, duck);
            List<Portion> portions = layout.isModel() ? cutter.ofModel() : cutter.of(added, layout.hasSql());
            if (Manifest.rowsIn(portions.stream().map(Portion::entry).toList())
                    != change.rows().count()) {
                throw new IllegalStateException("the inputs' rows do not add up to those staged");
            }
            kept = withoutReloaded(kept, ledger, added);
            requireOwnPaths(kept, portions);
            publication().publish(schema, ledger, kept, portions, portion -> write(portion, duck));
        }
    }

    @Override
    public void remember(Ledger ledger) throws IOException {
        publication().publish(found.schema(), ledger, renamed(found.files(), ledger.inputs()));
    }

    /** Files keep no history. */
    @Override
    public void recordFailure(Run run) {}

    @Override
    public void close() {
        try (scratch) {
            file.store.close();
        }
    }

    private Publication publication() {
        return new Publication(file, found, writer, workFolder());
    }

    private Path write(Portion portion, DuckDb duck) throws IOException {
        FileFormat format = layout.format();
        if (format.kind() == FileFormat.Kind.PARQUET && portion.whole().isPresent()) {
            return portion.whole().get();
        }
        Path local = workFolder().resolve("outgoing" + format.extension());
        Files.deleteIfExists(local);
        long rows = format.write(duck, portion.query(), local, reporter);
        if (rows != portion.entry().rows()) {
            throw new IllegalStateException(rows + " rows were written for " + portion.entry());
        }
        return local;
    }

    private Schema schemaAfter(Change change) {
        return change.displaced() instanceof Change.Everything
                ? change.rows().schema()
                : SchemaUnion.of(file.table, found.schema(), change.rows().schema());
    }

    private List<Entry> keptBy(Change change) {
        return change.displaced() instanceof Change.OfInputs replaced
                ? found.files().stream()
                        .filter(entry ->
                                !replaced.names().contains(entry.source().name()))
                        .toList()
                : List.of();
    }

    /** A renamed input keeps its files where they are. */
    private List<Entry> renamed(List<Entry> entries, List<LoadedInput> inputs) {
        Set<Source> before = found.ledger().inputs().stream().map(Source::of).collect(Collectors.toSet());
        Set<Source> after = inputs.stream().map(Source::of).collect(Collectors.toSet());
        Map<Source, Deque<Source>> arrivals = new HashMap<>();
        inputs.stream()
                .map(Source::of)
                .filter(source -> !before.contains(source))
                .forEach(source -> arrivals.computeIfAbsent(source.unnamed(), key -> new ArrayDeque<>())
                        .add(source));
        Map<Source, Source> moves = new HashMap<>();
        for (Entry entry : entries) {
            if (!after.contains(entry.source())) {
                moves.computeIfAbsent(
                        entry.source(),
                        old -> arrivals.getOrDefault(old.unnamed(), new ArrayDeque<>())
                                .poll());
            }
        }
        return entries.stream()
                .map(entry -> entry.from(moves.getOrDefault(entry.source(), entry.source())))
                .toList();
    }

    /** The files of an input that an unfinished run has spoiled stay until that input is loaded again. */
    private static List<Entry> withoutReloaded(List<Entry> entries, Ledger ledger, List<LoadedInput> added) {
        Set<Source> earlier = ledger.inputs().subList(0, ledger.inputs().size() - added.size()).stream()
                .map(Source::of)
                .collect(Collectors.toSet());
        Set<String> names = added.stream().map(LoadedInput::name).collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> earlier.contains(entry.source())
                        || !names.contains(entry.source().name()))
                .toList();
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
