package dev.decant.inspect;

import dev.decant.flow.Batch;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.Input;
import dev.decant.flow.OrderedPool;
import dev.decant.flow.RecordFlow;
import dev.decant.flow.Records;
import dev.decant.format.parquet.ParquetReader;
import dev.decant.inspect.Inspection.Group;
import dev.decant.inspect.Inspection.InputFacts;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts the records of one input and their fields, malformed ones included. */
final class InputProfiler implements RecordFlow.Handler<Map<Integer, InputProfiler.Tally>> {
    /** The records of one batch that have the same number of fields. */
    static final class Tally {
        private final int first;
        private int records;

        Tally(int first) {
            this.first = first;
        }
    }

    private final SortedMap<Integer, Group> fieldCounts = new TreeMap<>();
    private final boolean hasLines;
    private long records;
    private long emptyRows;

    private InputProfiler(boolean hasLines) {
        this.hasLines = hasLines;
    }

    static InputFacts of(Input input, ChunkReader reader) throws IOException {
        InputProfiler profiler = new InputProfiler(!(reader instanceof ParquetReader));
        try (RecordFlow<Map<Integer, Tally>> flow = new RecordFlow<>(profiler, OrderedPool.defaultThreads())) {
            flow.read(input, reader);
            flow.drain();
        }
        return new InputFacts(
                input.place().name(),
                input.containers(),
                reader.description(),
                profiler.records,
                profiler.emptyRows,
                profiler.fieldCounts);
    }

    @Override
    public RecordFlow.Worker<Map<Integer, Tally>> newWorker() {
        return InputProfiler::tally;
    }

    @Override
    public void accept(Batch batch, Map<Integer, Tally> tallies) {
        records += batch.records().size();
        emptyRows += batch.records().emptyRows();
        tallies.forEach((fields, tally) -> {
            Group known = fieldCounts.get(fields);
            if (known == null) {
                known = new Group(0, hasLines ? batch.place(tally.first).line() : 0);
            }
            fieldCounts.put(fields, new Group(known.records() + tally.records, known.firstLine()));
        });
    }

    private static Map<Integer, Tally> tally(Batch batch) {
        Records records = batch.records();
        Map<Integer, Tally> tallies = new HashMap<>();
        for (int record = 0; record < records.size(); record++) {
            Fault fault = records.fault(record);
            if (fault != null && fault.fatal()) {
                throw batch.error(record, fault);
            }
            int first = record;
            tallies.computeIfAbsent(records.fields(record), fields -> new Tally(first)).records++;
        }
        return tallies;
    }
}
