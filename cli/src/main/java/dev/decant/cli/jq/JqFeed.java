package dev.decant.cli.jq;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Batch;
import dev.decant.flow.Fault;
import dev.decant.flow.RecordFlow;
import dev.decant.flow.Records;
import dev.decant.json.Value;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a program take records one at a time, while they are read and parsed ahead of it in parallel. Unless all
 * are slurped, each is detached from its chunk, so that memory grows only with what the program keeps. Nothing is read
 * until a record is asked for.
 */
final class JqFeed implements RecordFlow.Handler<JqFeed.Parsed>, RecordFlow.Worker<JqFeed.Parsed>, AutoCloseable {
    /** A batch's records, each a {@link Value} or a {@link Fault}; or else the reason why there are none. */
    static final class Parsed {
        final Object[] records;
        /** Counted from the first record's. */
        final int[] lines;

        Place first = Place.NOWHERE;

        @Nullable
        Throwable failure;

        boolean last;

        Parsed(int size) {
            records = new Object[size];
            lines = new int[size];
        }
    }

    private final JqInputs inputs;
    private final JqOutcome outcome;
    private final int threads;
    private final boolean keepsAll;
    private final BlockingQueue<Parsed> deliveries = new ArrayBlockingQueue<>(2);
    private final Reader reader = new Reader();
    private volatile boolean closed;
    private boolean ended;
    private Parsed current = new Parsed(0);
    private int taken;

    JqFeed(JqInputs inputs, JqOutcome outcome, JqArguments arguments) {
        this.inputs = inputs;
        this.outcome = outcome;
        this.threads = arguments.threads;
        this.keepsAll = arguments.slurp;
    }

    /** The next record, or null at the end. What is wrong with the input is reported here, in its turn. */
    @Nullable
    Value next() {
        while (taken < current.records.length || advance()) {
            Object record = current.records[taken++];
            if (!(record instanceof Fault fault)) {
                return (Value) record;
            }
            outcome.recordMalformed(place().at(place().line() + fault.extraLines(), fault.column()), fault);
        }
        return null;
    }

    /** Where the record that was taken last ends or, if it is malformed, starts. */
    Place place() {
        return taken == 0 ? Place.NOWHERE : current.first.at(current.first.line() + current.lines[taken - 1]);
    }

    @Override
    public void close() {
        closed = true;
        deliveries.clear();
    }

    @Override
    public RecordFlow.Worker<Parsed> newWorker() {
        return this;
    }

    @Override
    public Parsed process(Batch batch) {
        Records records = batch.records();
        if (keepsAll) {
            batch.keep();
        }
        Parsed parsed = new Parsed(records.size());
        for (int record = 0; record < records.size(); record++) {
            Fault fault = records.fault(record);
            parsed.records[record] = fault != null
                    ? fault
                    : keepsAll ? records.value(record) : records.value(record).detach();
            long line = fault == null ? records.linesBeforeEnd(record) : records.linesBefore(record);
            parsed.lines[record] = (int) (line - records.linesBefore(0));
        }
        return parsed;
    }

    @Override
    public void accept(Batch batch, Parsed parsed) {
        if (parsed.records.length > 0) {
            parsed.first = batch.place(0);
            deliver(parsed);
        }
    }

    private boolean advance() {
        while (!ended) {
            Parsed parsed = take();
            ended = parsed.last;
            if (parsed.failure instanceof DecantException error) {
                outcome.inputFailed(error);
                if (ended) {
                    throw new JqOutcome.Stop();
                }
            } else if (parsed.failure != null) {
                throw new IllegalStateException(parsed.failure);
            } else if (!ended) {
                current = parsed;
                taken = 0;
                return true;
            }
        }
        return false;
    }

    private Parsed take() {
        if (reader.getState() == Thread.State.NEW) {
            reader.start();
        }
        if (deliveries.isEmpty()) {
            outcome.flush();
        }
        try {
            return deliveries.take();
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private void deliver(Parsed parsed) {
        if (closed) {
            throw new JqOutcome.Stop();
        }
        try {
            deliveries.put(parsed);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private static UncheckedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new UncheckedIOException(new InterruptedIOException("interrupted"));
    }

    /** A daemon, since it may be waiting for a pipe when the program is done. */
    private final class Reader extends Thread implements Consumer<DecantException> {
        Reader() {
            super("decant-reader");
            setDaemon(true);
        }

        @Override
        public void run() {
            Parsed end = new Parsed(0);
            end.last = true;
            try (RecordFlow<Parsed> flow = new RecordFlow<>(JqFeed.this, threads)) {
                inputs.readInto(flow, this);
            } catch (IOException | RuntimeException | Error failure) {
                end.failure = failure;
            }
            if (!closed) {
                deliver(end);
            }
        }

        @Override
        public void accept(DecantException missing) {
            Parsed report = new Parsed(0);
            report.failure = missing;
            deliver(report);
        }
    }
}
