package dev.decant.cli.jq;

import dev.decant.error.DecantException;
import dev.decant.flow.Batch;
import dev.decant.flow.Fault;
import dev.decant.flow.RecordFlow;
import dev.decant.flow.Records;
import dev.decant.jq.JqException;
import dev.decant.jq.JqHost;
import dev.decant.jq.JqProgram;
import dev.decant.jq.JqRunner;
import dev.decant.json.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program on many records at once. Each worker collects the output of its batch; one that outgrows a bound gives
 * up, and the rest of its batch is run when its turn comes, straight to the output. So memory stays flat even if the
 * output is endless.
 */
final class JqParallelRun implements RecordFlow.Handler<JqParallelRun.Printed>, Consumer<DecantException> {
    private static final int MAX_COLLECTED_BYTES = 8 << 20;

    /** The output for more input than this would most likely outgrow the bound, and be made twice. */
    private static final int MAX_COLLECTED_INPUT = 2 * MAX_COLLECTED_BYTES;

    /** The output of a batch's first records. */
    static final class Printed {
        final JqPrinter printer;
        final List<Mishap> mishaps = new ArrayList<>();
        int records;

        Printed(JqPrinter printer) {
            this.printer = printer;
        }
    }

    /** A record that failed after so much output; with no error, it was malformed. */
    private record Mishap(
            int record, int outputSize, @Nullable RuntimeException error) {}

    private static final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Overflow() {
            super(null, null, false, false);
        }
    }

    private final JqProgram program;
    private final JqOutcome outcome;
    private final Queue<Printed> spares = new ConcurrentLinkedQueue<>();
    private @Nullable Worker inTurn;

    JqParallelRun(JqProgram program, JqOutcome outcome) {
        this.program = program;
        this.outcome = outcome;
    }

    void run(JqInputs inputs, int threads) throws IOException {
        try (RecordFlow<Printed> flow = new RecordFlow<>(this, threads)) {
            inputs.readInto(flow, this);
        } catch (DecantException error) {
            outcome.inputFailed(error);
        } catch (JqOutcome.Stop reported) {
            outcome.flush();
        }
    }

    @Override
    public RecordFlow.Worker<Printed> newWorker() {
        return new Worker();
    }

    @Override
    public void accept(DecantException missing) {
        outcome.inputFailed(missing);
    }

    @Override
    public void accept(Batch batch, Printed printed) {
        int written = 0;
        for (Mishap mishap : printed.mishaps) {
            outcome.print(printed.printer, written, mishap.outputSize);
            written = mishap.outputSize;
            report(batch, mishap.record, mishap.error);
        }
        outcome.print(printed.printer, written, printed.printer.sink.size());
        if (printed.records < batch.records().size()) {
            inTurn = inTurn == null ? new Worker() : inTurn;
            inTurn.finish(batch, printed.records);
        }
        spares.add(printed);
    }

    private void report(Batch batch, int record, @Nullable RuntimeException error) {
        Fault fault = batch.records().fault(record);
        if (fault != null) {
            outcome.recordMalformed(batch.place(record, fault), fault);
        } else if (error != null) {
            outcome.recordFailed(batch.end(record), error);
        }
    }

    private final class Worker implements RecordFlow.Worker<Printed>, JqHost, Consumer<Value> {
        private final JqRunner runner = program.newRunner(this);
        private @Nullable Batch batch;
        private int record;
        /** Null when output goes straight out. */
        private @Nullable JqPrinter collector;

        @Override
        public Printed process(Batch next) {
            Printed spare = spares.poll();
            Printed printed = spare == null ? new Printed(outcome.newPrinter()) : spare;
            JqPrinter printer = printed.printer;
            printer.sink.clear();
            printer.lastTruth = null;
            printed.mishaps.clear();
            batch = next;
            collector = printer;
            Records records = next.records();
            int collectible = records.byteCount() > MAX_COLLECTED_INPUT ? 0 : records.size();
            for (record = 0; record < collectible; record++) {
                int sizeBefore = printer.sink.size();
                RuntimeException error = records.fault(record) == null ? run(records.value(record)) : null;
                if (error instanceof Overflow) {
                    printer.sink.setSize(sizeBefore);
                    break;
                } else if (error != null || records.fault(record) != null) {
                    printed.mishaps.add(new Mishap(record, printer.sink.size(), error));
                }
            }
            printed.records = record;
            return printed;
        }

        void finish(Batch unfinished, int firstRecord) {
            batch = unfinished;
            Records records = unfinished.records();
            for (record = firstRecord; record < records.size(); record++) {
                report(unfinished, record, records.fault(record) == null ? run(records.value(record)) : null);
            }
            outcome.flush();
        }

        private @Nullable RuntimeException run(Value input) {
            try {
                runner.run(input, this);
                return null;
            } catch (JqException | JqPrinter.Unprintable | Overflow error) {
                return error;
            }
        }

        @Override
        public void accept(Value output) {
            JqPrinter printer = collector;
            if (printer == null) {
                outcome.print(output);
            } else if (printer.sink.size() > MAX_COLLECTED_BYTES) {
                throw new Overflow();
            } else {
                printer.print(output);
            }
        }

        @Override
        public @Nullable String inputFilename() {
            return batch == null ? null : batch.input().name();
        }

        @Override
        public long inputLineNumber() {
            return batch == null ? 0 : batch.end(record).line();
        }
    }
}
