package dev.decant.stage;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Divisible;
import dev.decant.flow.Input;
import dev.decant.flow.InputSet;
import dev.decant.flow.InputStart;
import dev.decant.flow.OrderedPool;
import dev.decant.flow.RecordFlow;
import dev.decant.format.Readers;
import dev.decant.options.DecodeOptions;
import dev.decant.options.JqOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.TypeOptions;
import dev.decant.report.Reporter;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.Schema;
import dev.decant.typing.PassSummary;
import dev.decant.typing.RowTyper;
import dev.decant.typing.Typer;
import dev.decant.typing.TypingConfig;
import dev.decant.typing.infer.ColumnOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads, shapes and types inputs into Parquet parts of one schema. It may read them more than once. */
public final class Stager {
    /** Guesses settle in two or three whole passes, unless rejected rows and readings keep changing each other. */
    public static final int MOST_PASSES = 12;

    private final ReadOptions read;
    private final DecodeOptions decode;
    private final Readers readers;
    private final @Nullable JqStage jq;
    private final ColumnOptions columns;
    private final Map<String, String> vars;
    private final Reporter reporter;
    private Predicate<String> needed = name -> true;
    private Map<String, LoadedRecords> loaded = Map.of();

    /** Checks the options; {@code vars} are what jq and {@code tag} see beside each input's own values. */
    public Stager(
            DecodeOptions decode,
            ReadOptions read,
            JqOptions jq,
            TypeOptions type,
            Map<String, String> vars,
            Reporter reporter)
            throws IOException {
        this.read = read;
        this.decode = decode;
        this.reporter = new UnrepeatedReporter(reporter);
        this.readers = new Readers(read, decode, this.reporter);
        this.jq = JqStage.of(jq, vars, reporter);
        this.columns = new ColumnOptions(type);
        this.vars = vars;
    }

    /**
     * Allows it to leave out the columns whose names fail a test, which changes neither the others nor the rows.
     */
    public Stager needingOnly(Predicate<String> names) {
        needed = names;
        return this;
    }

    /** Has it pass over the first records of some inputs, which are given by name. */
    public Stager skipping(Map<String, LoadedRecords> records) {
        loaded = records;
        return this;
    }

    /** Counts the records in the first so many bytes of an input, for {@link #skipping}. */
    public LoadedRecords recordsIn(Input input, long bytes) throws IOException {
        return LoadedRecords.in(new Readers(read, decode, Reporter.SILENT)
                .open(new InputStart(input, bytes), JqStage.elementsPath(jq, input)));
    }

    /** Whether the rows of a record depend on the records before it, so that no input can be read from the middle. */
    public boolean readsInputsWhole(Set<String> valueNames) {
        return jq != null && jq.program(valueNames).retainsInputs();
    }

    /** A query that spares these inputs their staging, if they allow one. It is valid for as long as they are. */
    public Optional<String> view(InputSet inputs) throws IOException {
        boolean plain = jq == null && !columns.converts() && columns.columns().isEmpty();
        return plain ? ParquetView.of(inputs, readers, needed) : Optional.empty();
    }

    public Staged stage(InputSet inputs, StageRequest request) throws IOException {
        TypingConfig typing = typing(request);
        Typer typer = new Typer(typing);
        long checkedBatches = 0;
        for (int count = 0; count < MOST_PASSES; count++) {
            try (Pass pass = newPass(typer, typing, request, checkedBatches)) {
                List<String> names = new ArrayList<>();
                if (readAll(inputs, pass, names, keysToRead(typer, request)) && typer.guessesHold()) {
                    return pass.finish(names, jq);
                }
                reporter.addRows(-pass.rows());
                checkedBatches = Math.max(checkedBatches, pass.batches());
            }
            typer = typer.again();
        }
        throw unsettled();
    }

    /** The error of a run that is still changing after {@link #MOST_PASSES}. */
    public static DecantException unsettled() {
        return DecantException.badData(
                Place.NOWHERE,
                "which rows are bad depends on how numbers or dates are read, and that on which rows are bad",
                "settle the reading with --decimal or --date-format");
    }

    /**
     * Stages some of a run's inputs: by their own statistics at first, and on terms if {@link #settle} has refused that.
     *
     * @param inputs whole inputs, or one {@link Piece}
     */
    public PartialStage.Written stageShare(
            InputSet inputs, StageRequest request, PartialStage.@Nullable Terms terms, boolean isPiece)
            throws IOException {
        TypingConfig typing = typing(request);
        Typer whole = new Typer(typing);
        if (terms != null) {
            whole.absorb(terms.summary(), Place.of("the inputs"), false);
        }
        Typer typer = terms == null ? whole : whole.again();
        long checkedBatches = terms == null ? 0 : Long.MAX_VALUE;
        while (true) {
            try (Pass pass = newPass(typer, typing, request, checkedBatches)) {
                List<String> names = new ArrayList<>();
                if (readAll(inputs, pass, names, keysToRead(typer, request))) {
                    PassSummary summary = typer.summary();
                    boolean holds = (terms == null ? typer : whole).approval().test(summary);
                    Schema schema = !holds ? null : terms == null ? StatsMerger.schemaSoFar(typer) : terms.schema();
                    PartialStage share = new PartialStage(
                            Place.of(names.isEmpty() ? "" : names.get(0)), isPiece, summary, pass.tally(names), schema);
                    if (schema == null || !share.tally().written()) {
                        return new PartialStage.Written(share, List.of(), List.of());
                    }
                    Staged staged = pass.write(schema, share.tally());
                    return new PartialStage.Written(share, staged.parts(), staged.rejects());
                }
                checkedBatches = pass.batches();
            }
            typer = typer.again();
        }
    }

    /** Takes all the shares of a run, in the order of the inputs. */
    public StatsMerger settle(List<PartialStage> shares, StageRequest request) {
        return new StatsMerger(typing(request), shares, request, jq);
    }

    /** Where a plain file may be cut into pieces that give the same rows as the whole, or null if nowhere. */
    public Divisible.@Nullable Division divisionOf(Input input) throws IOException {
        boolean filtered = read.dropsLines() || read.backslashQuotes;
        if (filtered
                || (jq != null && jq.program(input.values().keySet()).retainsInputs())
                || readers.isParquet(input)) {
            return null;
        }
        byte[] head = input.head();
        try (ChunkReader reader = readers.open(input, JqStage.elementsPath(jq, input))) {
            Divisible.Division division = reader instanceof Divisible divisible ? divisible.division() : null;
            boolean objects = division != null && division.seam() == Divisible.Seam.BETWEEN_OBJECTS;
            return objects && (head.length == 0 || head[0] != '{') ? null : division;
        }
    }

    private TypingConfig typing(StageRequest request) {
        return new TypingConfig(
                columns, request.existing(), request.tagInput(), needed, request.key(), read.maxColumns);
    }

    private ChunkReader open(Input input) throws IOException {
        ChunkReader reader = readers.open(input, JqStage.elementsPath(jq, input));
        LoadedRecords known = loaded.get(input.place().name());
        if (known != null) {
            return new RemainingRecords(reader, known, input.place());
        }
        return input instanceof Piece piece
                ? ((Divisible) reader).piece(piece.text(), piece.firstLine(), piece.isLast())
                : reader;
    }

    private Pass newPass(Typer typer, TypingConfig typing, StageRequest request, long checkedBatches)
            throws IOException {
        List<String> tags = typing.tags();
        return new Pass(
                typer,
                request,
                encoder -> new BatchTyper(
                        new RowTyper(typer, jq == null, request.key(), encoder::newBatch),
                        encoder,
                        jq == null ? null : jq.newShaper(),
                        batch -> Tags.of(tags, batch, vars)),
                reporter,
                checkedBatches);
    }

    /** A row that is set aside keeps all its values, and an option may name a column that a query does not. */
    private Predicate<String> keysToRead(Typer typer, StageRequest request) {
        if (typer.scansAll()
                || !columns.renames.isEmpty()
                || request.maxRejects().amount() > 0) {
            return key -> true;
        }
        return columns.columns().isEmpty()
                ? key -> columns.converts() || needed.test(ColumnNames.normalize(key))
                : key -> ColumnNames.mayGive(key, columns.columns());
    }

    /** Says whether the pass reached the end. */
    private boolean readAll(InputSet inputs, Pass pass, List<String> names, Predicate<String> keys) throws IOException {
        try (RecordFlow<BatchTyper.Typed> flow = new RecordFlow<>(pass, OrderedPool.defaultThreads())) {
            inputs.forEach(input -> {
                names.add(input.place().name());
                if (jq == null) {
                    ChunkReader reader = open(input);

                    reader.needOnly(keys);
                    flow.read(input, reader);
                } else {
                    jq.read(input, open(input), flow);
                }
            });
            flow.drain();
            return true;
        } catch (Pass.Restart early) {
            return false;
        }
    }

    /** The keys to an array of a JSON document, if only its elements matter. */
    public List<String> elementsPath(Input input) {
        return JqStage.elementsPath(jq, input);
    }
}
