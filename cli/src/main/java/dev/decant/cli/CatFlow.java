package dev.decant.cli;

import dev.decant.error.DecantException;
import dev.decant.flow.Batch;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.OrderedPool;
import dev.decant.flow.RecordFlow;
import dev.decant.flow.Records;
import dev.decant.flow.TextRows;
import dev.decant.format.Readers;
import dev.decant.output.EncodedRows;
import dev.decant.output.RowEncoder;
import dev.decant.output.RowWriter;
import dev.decant.unpack.Inputs;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies the records of {@code decant cat} from their readers to its writer. */
final class CatFlow implements RecordFlow.Handler<CatFlow.Encoded> {
    /** A batch's rows up to its first bad one, whose error is not thrown unless the limit lets it be reached. */
    record Encoded(EncodedRows rows, @Nullable DecantException error) {}

    /** Ends the reading early. */
    private static final class LimitReached extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final RowWriter writer;
    private final long limit;
    private final TerminalReporter reporter;
    private volatile boolean columnsAreFinal;
    private long rows;

    CatFlow(RowWriter writer, long limit, TerminalReporter reporter) {
        this.writer = writer;
        this.limit = limit;
        this.reporter = reporter;
    }

    void copy(Inputs inputs, Readers readers) throws IOException {
        try (RecordFlow<Encoded> flow = new RecordFlow<>(this, OrderedPool.defaultThreads())) {
            inputs.forEach(input -> {
                ChunkReader reader = readers.open(input);
                columnsAreFinal = reader.hasOneHeader()
                        && inputs.originCount() == 1
                        && input.place().member().isEmpty();
                flow.read(input, reader);
            });
            flow.drain();
        } catch (LimitReached expected) {
            // The rest is not wanted.
        }
        writer.finish();
    }

    @Override
    public RecordFlow.Worker<Encoded> newWorker() {
        return this::encode;
    }

    private Encoded encode(Batch batch) {
        Records records = batch.records();
        RowEncoder encoder = writer.newEncoder();
        int good = 0;
        while (good < records.size() && records.fault(good) == null) {
            good++;
        }
        if (records instanceof TextRows text) {
            encoder.addAll(text, good, IntStream.range(0, text.names().size()).toArray(), text.names());
        } else {
            encoder.declare(records.names());
            for (int record = 0; record < good; record++) {
                encoder.add(records.value(record));
            }
        }
        Fault fault = good < records.size() ? records.fault(good) : null;
        return new Encoded(encoder.rows(), fault == null ? null : batch.error(good, fault));
    }

    @Override
    public void accept(Batch batch, Encoded encoded) throws IOException {
        encoded.rows().truncate(limit - rows);
        rows += encoded.rows().size();
        reporter.addRows(encoded.rows().size());
        writer.write(encoded.rows(), batch.input(), columnsAreFinal);
        if (rows == limit) {
            throw new LimitReached();
        }
        if (encoded.error() != null) {
            throw encoded.error();
        }
    }
}
