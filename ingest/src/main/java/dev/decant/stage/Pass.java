package dev.decant.stage;

import dev.decant.flow.Batch;
import dev.decant.flow.RecordFlow;
import dev.decant.parquet.EarlyColumns;
import dev.decant.parquet.EarlyEncoder;
import dev.decant.parquet.PartWriter;
import dev.decant.report.Reporter;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.Partitioning;
import dev.decant.schema.RowBatch;
import dev.decant.schema.Schema;
import dev.decant.typing.Slice;
import dev.decant.typing.Typer;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One reading of the inputs. It writes their rows for as long as the typer's guesses may hold. */
final class Pass implements RecordFlow.Handler<BatchTyper.Typed>, Closeable {
    /** Ends a pass whose guesses have failed, where starting again is cheaper than reading on. */
    static final class Restart extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Restart() {
            super(null, null, false, false);
        }
    }

    /** After these many batches the guesses are checked, and again at the end. */
    private static final Set<Long> CHECKPOINTS = Set.of(6L, 16L, 64L, Pass.LAST_CHECKPOINT);

    private static final long LAST_CHECKPOINT = 256;

    /** Later, a value that does not fit ends a pass only if that has come so many times as far as the one before. */
    private static final int RESTART_FACTOR = 8;

    private final Typer typer;
    private final StageRequest request;
    private final Function<EarlyEncoder, BatchTyper> workers;
    private final Reporter reporter;
    private final long checkedBatches;
    private final PartWriter writer;
    private final Rejects rejects;
    private final Map<String, Staged.Counts> counts = new LinkedHashMap<>();
    private @Nullable BatchTyper leftovers;
    private Staged.Counts latest = Staged.Counts.NONE;
    private boolean writing = true;
    private long batches;
    private long records;
    private long emptyRows;
    private long rows;

    /** The guesses are not checked again up to the batch at which an earlier pass ended. */
    Pass(
            Typer typer,
            StageRequest request,
            Function<EarlyEncoder, BatchTyper> workers,
            Reporter reporter,
            long checkedBatches)
            throws IOException {
        this.typer = typer;
        this.request = request;
        this.workers = workers;
        this.reporter = reporter;
        this.checkedBatches = checkedBatches;
        this.writer = new PartWriter(request.folder(), request.partitioning());
        if (request.isLoad()) {
            writer.expectFlush();
        }
        this.rejects = new Rejects(request.folder(), request.maxRejects());
    }

    @Override
    public BatchTyper newWorker() {
        return workers.apply(writer.newEncoder());
    }

    @Override
    public void accept(Batch batch, BatchTyper.Typed first) throws IOException {
        BatchTyper.Typed typed = first;
        while (true) {
            for (int index = 0; index < typed.slices().size(); index++) {
                take(batch, typed.slices().get(index), typed.early().get(index));
            }
            if (typed.nextRecord() == batch.records().size()) {
                break;
            }
            leftovers = leftovers != null ? leftovers : newWorker();
            typed = leftovers.process(batch, typed.nextRecord());
        }
        records += batch.records().size();
        emptyRows += batch.records().emptyRows();
        boolean isCheckpoint = ++batches > checkedBatches && CHECKPOINTS.contains(batches);
        boolean isFarEnough = batches > LAST_CHECKPOINT && batches / RESTART_FACTOR > checkedBatches;
        if (isCheckpoint ? !typer.guessesHold() : isFarEnough && typer.isMisguessed()) {
            throw new Restart();
        }
    }

    /** Completes a pass whose guesses hold, given the names of all the inputs that it visited. */
    Staged finish(List<String> inputs, @Nullable JqStage jq) throws IOException {
        Typer.Outcome outcome = typer.finish(reporter);
        Schema schema = outcome.schema();
        PassCounts tally = tally(inputs);
        tally.review(schema, request, jq, reporter);
        return write(schema, tally);
    }

    PassCounts tally(List<String> inputs) {
        Map<String, Staged.Counts> byInput = new LinkedHashMap<>();
        inputs.forEach(input -> byInput.put(input, counts.getOrDefault(input, Staged.Counts.NONE)));
        return new PassCounts(records, emptyRows, writing, byInput, rejects.first());
    }

    /** Completes the files, under a schema that the rows were converted for. */
    Staged write(Schema schema, PassCounts tally) throws IOException {
        return new Staged(schema, writer.finish(schema, typer.slotsOf(schema)), rejects.finish(), tally.inputs());
    }

    long batches() {
        return batches;
    }

    long rows() {
        return rows;
    }

    @Override
    public void close() throws IOException {
        try (rejects) {
            writer.close();
        }
    }

    private void take(Batch batch, Slice slice, EarlyColumns early) throws IOException {
        typer.merge(slice, batch);
        boolean misguessed = typer.isMisguessed();
        for (Slice.BadRow row : slice.badRows()) {
            rejects.add(batch, row, row.cause().isCertain(misguessed));
        }
        RowBatch good = slice.rows();
        rows += good.rows();
        reporter.addRows(good.rows());
        if (request.partPerInput() && !counts.containsKey(batch.input().name())) {
            writer.endFile();
        }
        // Each input's counts are kept, and nearly all have the names of the one before.
        Set<String> fields = slice.fieldNames();
        List<String> header = batch.records().names();
        latest = new Staged.Counts(
                good.rows(),
                slice.badRows().size(),
                fields.equals(latest.fields()) ? latest.fields() : fields,
                header.equals(latest.header()) ? latest.header() : List.copyOf(header));
        counts.merge(batch.input().name(), latest, Staged.Counts::plus);
        writing = writing && !misguessed && canPartition(good);
        if (writing) {
            writer.write(good, early);
        } else {
            writer.discard(good, early);
        }
    }

    /** A column that is text for now may yet turn out to hold dates. */
    private boolean canPartition(RowBatch good) {
        Partitioning partitioning = request.partitioning();
        int slot = partitioning == null ? -1 : typer.slotOf(partitioning.column());
        ColumnVector vector = slot < 0 ? null : good.vector(slot);
        if (partitioning == null || vector == null) {
            return true;
        }
        writer.partitionBy(slot);
        return partitioning.accepts(vector.type());
    }
}
