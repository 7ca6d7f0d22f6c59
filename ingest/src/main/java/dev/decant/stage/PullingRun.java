package dev.decant.stage;

import static java.util.Objects.requireNonNull;

import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.Input;
import dev.decant.flow.ParsedChunk;
import dev.decant.flow.RecordFlow;
import dev.decant.flow.Records;
import dev.decant.jq.JqException;
import dev.decant.jq.JqHalt;
import dev.decant.jq.JqProgram;
import dev.decant.jq.JqRunner;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program that calls {@code input} or {@code inputs} over one input, a record at a time, and sends its outputs
 * through the flow. Such a program may have consumed any number of records when it fails, so a failure is final.
 */
final class PullingRun extends JqStage.Host {
    private static final int OUTPUTS_PER_CHUNK = 1024;

    private final JqProgram program;
    private final Input input;
    private final ChunkReader reader;
    private final RecordFlow<?> flow;
    private @Nullable Records records;
    private int record;
    private long firstLine = 1;
    private Outputs outputs = new Outputs();

    PullingRun(JqStage stage, JqProgram program, Input input, ChunkReader reader, RecordFlow<?> flow) {
        super(stage);
        this.program = program;
        this.input = input;
        this.reader = reader;
        this.flow = flow;
    }

    void run() throws IOException {
        try (reader) {
            JqRunner runner = program.newRunner(this);
            input.values().forEach((name, value) -> runner.bind(name, JsonString.of(value)));
            for (Value next = nextInput(); next != null; next = nextInput()) {
                runner.run(next, row -> add(row, null));
            }
        } catch (JqException | JqHalt failure) {
            Fault fault = JqStage.fault(failure);
            add(Value.NULL, new Fault(fault.reason(), fault.remedy(), 0, 0, true));
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
        send();
    }

    @Override
    public @Nullable Value nextInput() {
        while (advance()) {
            Records current = requireNonNull(records);
            Fault fault = current.fault(record);
            if (fault == null) {
                return current.value(record);
            }
            add(JsonString.of(current.raw(record)), fault);
        }
        return null;
    }

    @Override
    public String inputFilename() {
        return input.place().name();
    }

    @Override
    Place place() {
        return input.place().at(firstLine + (records == null || record < 0 ? 0 : records.linesBefore(record)));
    }

    /** Chunks are never released, since the program may hold on to their values. */
    private boolean advance() {
        try {
            while (records == null || record + 1 == records.size()) {
                Chunk chunk = reader.next();
                if (chunk == null) {
                    return false;
                }
                firstLine += records == null ? 0 : records.lineCount();
                records = chunk.parse();
                record = -1;
                outputs.implied = records.impliesDecimalPoint();
            }
            record++;
            return true;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void add(Value row, @Nullable Fault fault) {
        outputs.entries.add(new Outputs.Entry(row, fault, firstLine, record < 0 ? null : records, record));
        if (outputs.entries.size() == OUTPUTS_PER_CHUNK) {
            try {
                send();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private void send() throws IOException {
        Outputs full = outputs;
        outputs = new Outputs();
        outputs.implied = full.implied;
        flow.read(input, full);
    }

    /** Some outputs, as an input of one chunk whose lines are those of the records that were read last. */
    static final class Outputs implements ChunkReader, ParsedChunk {
        private record Entry(
                Value row,
                @Nullable Fault fault,
                long firstLine,
                @Nullable Records source,
                int record) {}

        private final List<Entry> entries = new ArrayList<>();
        private boolean implied = true;
        private boolean taken;

        @Override
        public @Nullable Chunk next() {
            boolean first = !taken;
            taken = true;
            return first ? this : null;
        }

        @Override
        public String description() {
            return "the outputs of jq";
        }

        @Override
        public void close() {}

        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public @Nullable Fault fault(int index) {
            return entries.get(index).fault();
        }

        @Override
        public Value value(int index) {
            return entries.get(index).row();
        }

        @Override
        public String raw(int index) {
            return value(index).toString();
        }

        @Override
        public long linesBefore(int index) {
            Entry entry = entries.get(index);
            return entry.firstLine()
                    - 1
                    + (entry.source() == null ? 0 : entry.source().linesBefore(entry.record()));
        }

        @Override
        public long lineCount() {
            return 0;
        }

        @Override
        public boolean impliesDecimalPoint() {
            return implied;
        }
    }
}
