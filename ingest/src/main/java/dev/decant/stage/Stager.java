package dev.decant.stage;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.InputSet;
import dev.decant.flow.OrderedPool;
import dev.decant.flow.RecordFlow;
import dev.decant.format.Readers;
import dev.decant.options.DecodeOptions;
import dev.decant.options.JqOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.TypeOptions;
import dev.decant.report.Reporter;
import dev.decant.typing.ColumnOptions;
import dev.decant.typing.RowTyper;
import dev.decant.typing.Typer;
import dev.decant.typing.Typing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads, shapes and types inputs into Parquet parts of one schema. It may read them more than once. */
public final class Stager {
    /** Guesses settle in two or three whole passes, unless rejected rows and readings keep changing each other. */
    private static final int MOST_PASSES = 12;

    private final ReadOptions read;
    private final Readers readers;
    private final @Nullable JqStage jq;
    private final ColumnOptions columns;
    private final Map<String, String> vars;
    private final Reporter reporter;
    private Predicate<String> needed = name -> true;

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

    /** A query that spares these inputs their staging, if they allow one. It is valid for as long as they are. */
    public Optional<String> view(InputSet inputs) throws IOException {
        boolean plain = jq == null && !columns.converts() && columns.columns().isEmpty();
        return plain ? ParquetView.of(inputs, readers, needed) : Optional.empty();
    }

    public Staged stage(InputSet inputs, StageRequest request) throws IOException {
        Typing typing = new Typing(columns, request.existing(), request.tagInput(), needed, read.maxColumns);
        Typer typer = new Typer(typing);
        long checkedBatches = 0;
        for (int count = 0; count < MOST_PASSES; count++) {
            try (Pass pass = newPass(typer, typing, request, checkedBatches)) {
                List<String> names = new ArrayList<>();
                if (readAll(inputs, pass, names) && typer.guessesHold()) {
                    return pass.finish(names, jq);
                }
                reporter.addRows(-pass.rows());
                checkedBatches = Math.max(checkedBatches, pass.batches());
            }
            typer = typer.again();
        }
        throw DecantException.badData(
                Place.NOWHERE,
                "which rows are bad depends on how numbers or dates are read, and that on which rows are bad",
                "settle the reading with --decimal or --date-format");
    }

    private Pass newPass(Typer typer, Typing typing, StageRequest request, long checkedBatches) throws IOException {
        List<String> tags = typing.tags();
        return new Pass(
                typer,
                request,
                batches -> new BatchTyper(
                        new RowTyper(typer, jq == null, request.key(), batches),
                        jq == null ? null : jq.newShaper(),
                        batch -> Tags.of(tags, batch, vars)),
                reporter,
                checkedBatches);
    }

    /** Says whether the pass reached the end. */
    private boolean readAll(InputSet inputs, Pass pass, List<String> names) throws IOException {
        try (RecordFlow<BatchTyper.Typed> flow = new RecordFlow<>(pass, OrderedPool.defaultThreads())) {
            inputs.forEach(input -> {
                names.add(input.place().name());
                if (jq == null) {
                    ChunkReader reader = readers.open(input);
                    reader.expectTyping();
                    flow.read(input, reader);
                } else {
                    jq.read(input, readers.open(input), flow);
                }
            });
            flow.drain();
            return true;
        } catch (Pass.Restart early) {
            return false;
        }
    }
}
