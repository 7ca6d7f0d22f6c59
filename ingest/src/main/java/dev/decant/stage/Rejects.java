package dev.decant.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Batch;
import dev.decant.flow.Fault;
import dev.decant.json.Value;
import dev.decant.parquet.PartWriter;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.Part;
import dev.decant.schema.RowBatch;
import dev.decant.typing.Slice;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The bad rows of one pass: it sets them aside, and stops the run when they are too many. */
final class Rejects implements Closeable {
    private static final int BATCH_ROWS = 1024;
    private static final int BATCH_CHARACTERS = 4 << 20;
    private static final int[] SLOTS = {0, 1, 2, 3};

    private record Reject(Place place, String reason, String raw) {}

    private final Path folder;
    private final RejectLimit limit;
    private final List<Reject> waiting = new ArrayList<>();
    private @Nullable PartWriter writer;
    private @Nullable DecantException first;
    private @Nullable DecantException firstCertain;
    private long waitingCharacters;
    private long count;
    private long certain;

    Rejects(Path folder, RejectLimit limit) {
        this.folder = folder;
        this.limit = limit;
    }

    /** Takes a bad row, which is certain only if no guess had a part in it. */
    void add(Batch batch, Slice.BadRow row, boolean isCertain) throws IOException {
        Fault fault = row.fault();
        if (fault.fatal()) {
            throw batch.error(row.record(), fault);
        }
        count++;
        first = first != null ? first : batch.error(row.record(), fault);
        if (isCertain) {
            firstCertain = firstCertain != null ? firstCertain : batch.error(row.record(), fault);
            if (limit.isCertainlyExceeded(++certain)) {
                throw tooMany(firstCertain, limit);
            }
        }
        if (!limit.isCertainlyExceeded(count)) {
            Value made = row.row();
            String raw = made != null ? made.toJson() : batch.records().raw(row.record());
            waiting.add(new Reject(batch.place(row.record(), fault), fault.reason(), raw));
            waitingCharacters += raw.length() + fault.reason().length();
        }
        if (waiting.size() == BATCH_ROWS || waitingCharacters > BATCH_CHARACTERS) {
            flush();
        }
    }

    /** What is wrong with the first bad row, if there is one. */
    @Nullable
    DecantException first() {
        return first;
    }

    List<Part> finish() throws IOException {
        flush();
        return writer == null ? List.of() : writer.finish(Staged.REJECTS, SLOTS);
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }

    static DecantException tooMany(DecantException example, RejectLimit limit) {
        if (limit.amount() == 0) {

            return DecantException.badData(
                    example.place(), example.reason(), example.remedy() + "; --max-rejects sets bad rows aside");
        }
        return DecantException.badData(
                example.place(),
                example.reason() + "; this is the first of more bad rows than --max-rejects " + limit + " allows",
                example.remedy());
    }

    private void flush() throws IOException {
        if (waiting.isEmpty()) {
            return;
        }
        writer = writer != null ? writer : new PartWriter(folder, null);
        RowBatch batch = writer.newBatch();
        batch.reset(waiting.size());
        fill(batch.add(0, ColumnType.TEXT), reject -> reject.place().name());
        long[] lines = batch.add(1, ColumnType.BIGINT).values();
        for (int row = 0; row < waiting.size(); row++) {
            lines[row] = waiting.get(row).place().line();
        }
        fill(batch.add(2, ColumnType.TEXT), Reject::reason);
        fill(batch.add(3, ColumnType.TEXT), Reject::raw);
        waiting.clear();
        waitingCharacters = 0;
        writer.write(batch);
    }

    private void fill(ColumnVector vector, Function<Reject, String> text) {
        for (int row = 0; row < waiting.size(); row++) {
            byte[] bytes = text.apply(waiting.get(row)).getBytes(UTF_8);
            vector.values()[row] = vector.store(bytes, 0, bytes.length);
        }
    }
}
