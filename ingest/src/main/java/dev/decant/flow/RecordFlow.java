package dev.decant.flow;

import dev.decant.error.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Frames chunks on the calling thread, parses and processes them on a worker per core, and hands the results over in
 * input order. Failures surface in that order too, so what a command reports does not depend on timing.
 *
 * @param <R> what a worker makes of one batch
 */
public final class RecordFlow<R> implements AutoCloseable {
    /** What a command does with records. */
    public interface Handler<R> {
        /** Makes the state of one worker thread, on that thread. */
        Worker<R> newWorker();

        /** Takes the results one at a time, in order. The batch is valid until this returns, unless it is kept. */
        void accept(Batch batch, R result) throws IOException;
    }

    /** The parallel part of a handler. */
    public interface Worker<R> {
        /** Parses the chunk whose batch it will be given next. */
        default Records parse(Chunk chunk) {
            return chunk.parse();
        }

        R process(Batch batch) throws IOException;
    }

    /** While the JIT still profiles the code, two workers would fight over its counters and take the core it needs. */
    private static final long WARM_AT = System.nanoTime() + 200_000_000;

    private final Handler<R> handler;
    private final OrderedPool pool;
    private final List<@Nullable Worker<R>> workers;

    public RecordFlow(Handler<R> handler, int threads) {
        this.handler = handler;
        this.pool = new OrderedPool(threads, WARM_AT);
        this.workers = new ArrayList<>(Collections.nCopies(threads, null));
    }

    /** Sends all of an input's chunks on their way and closes the reader; the last may be unfinished on return. */
    public void read(Input input, ChunkReader reader) throws IOException {
        read(input.place(), input.values(), reader);
    }

    /** As {@link #read(Input, ChunkReader)}, given the input's place and template values. */
    public void read(Place input, Map<String, String> values, ChunkReader reader) throws IOException {
        try (reader) {
            CompletableFuture<Long> firstLine = CompletableFuture.completedFuture(reader.firstLine());
            for (Chunk chunk = next(reader); chunk != null; chunk = next(reader)) {
                ChunkTask task = new ChunkTask(input, values, chunk, firstLine);
                firstLine = task.nextLine;
                pool.submit(task);
                if (chunk.isHuge()) {
                    pool.drain();
                }
            }
        }
    }

    /** Waits until every result has been accepted. */
    public void drain() throws IOException {
        pool.drain();
    }

    @Override
    public void close() {
        pool.close();
    }

    private @Nullable Chunk next(ChunkReader reader) throws IOException {
        try {
            return reader.next();
        } catch (IOException | RuntimeException e) {
            // What was read before the failure comes first, and so do its errors.
            pool.drain();
            throw e;
        }
    }

    private final class ChunkTask implements OrderedPool.Task {
        private final Place input;
        private final Map<String, String> values;
        private final Chunk chunk;
        private final CompletableFuture<Long> firstLine;
        private final CompletableFuture<Long> nextLine = new CompletableFuture<>();
        private @Nullable Batch batch;
        private @Nullable R result;

        ChunkTask(Place input, Map<String, String> values, Chunk chunk, CompletableFuture<Long> firstLine) {
            this.input = input;
            this.values = values;
            this.chunk = chunk;
            this.firstLine = firstLine;
        }

        @Override
        public void work(int index) throws IOException {
            Worker<R> worker;
            Records records;
            long lineCount = 0;
            try {
                worker = workerAt(index);
                records = worker.parse(chunk);
                lineCount = records.lineCount();
            } finally {
                countLines(lineCount);
            }
            batch = new Batch(input, values, records, firstLine);
            result = worker.process(batch);
        }

        private Worker<R> workerAt(int index) {
            Worker<R> worker = workers.get(index);
            if (worker == null) {
                worker = handler.newWorker();
                workers.set(index, worker);
            }
            return worker;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Adding two numbers cannot fail.
        private void countLines(long lineCount) {
            if (firstLine.isDone()) {
                nextLine.complete(firstLine.join() + lineCount);
            } else {
                firstLine.thenAccept(line -> nextLine.complete(line + lineCount));
            }
        }

        @Override
        public void finish() throws IOException {
            if (batch != null && result != null) {
                handler.accept(batch, result);
                if (!batch.isKept()) {
                    chunk.release();
                }
            }
            // The worker holds this task until it gets another.
            batch = null;
            result = null;
        }
    }
}
