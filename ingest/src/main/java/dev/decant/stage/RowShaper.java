package dev.decant.stage;

import static java.util.Objects.requireNonNull;

import dev.decant.error.Place;
import dev.decant.flow.Batch;
import dev.decant.flow.Fault;
import dev.decant.jq.JqException;
import dev.decant.jq.JqHalt;
import dev.decant.jq.JqProgram;
import dev.decant.jq.JqRunner;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The jq stage of one thread: it turns each record into the rows that the program makes of it. */
public final class RowShaper {
    private final JqStage stage;
    private final Host host = new Host();
    private final List<Value> rows = new ArrayList<>();
    private final Consumer<Value> collector = rows::add;
    private @Nullable JqRunner runner;
    private @Nullable JqProgram program;
    private Map<String, String> values = Map.of();
    private @Nullable Batch batch;
    private int record;
    private boolean takesElements;

    RowShaper(JqStage stage) {
        this.stage = stage;
    }

    /** Runs the program on a record that has no fault. A failure leaves no rows, not even those that came before it. */
    public @Nullable Fault shape(Batch records, int index) {
        Value element = records.records().element(index);
        if (runner == null
                || takesElements != (element != null)
                || (records != batch && !values.equals(records.values()))) {
            takesElements = element != null;
            runner = prepare(records.values());
        }
        if (records != batch) {
            stage.reviewHeader(records.records().names(), records.input());
        }
        batch = records;
        record = index;
        rows.clear();
        try {
            runner.run(element != null ? element : records.records().value(index), collector);
            return null;
        } catch (JqException | JqHalt failure) {
            rows.clear();
            return JqStage.fault(failure);
        }
    }

    /** The rows of the last record. */
    public List<Value> rows() {
        return rows;
    }

    private JqRunner prepare(Map<String, String> inputValues) {
        JqProgram needed =
                takesElements ? stage.elementProgram(inputValues.keySet()) : stage.program(inputValues.keySet());
        JqRunner prepared = runner != null && needed == program ? runner : needed.newRunner(host);
        inputValues.forEach((name, value) -> prepared.bind(name, JsonString.of(value)));
        program = needed;
        values = inputValues;
        return prepared;
    }

    private final class Host extends JqStage.Host {
        Host() {
            super(stage);
        }

        @Override
        Place place() {
            return requireNonNull(batch).place(record);
        }

        @Override
        public String inputFilename() {
            return requireNonNull(batch).input().name();
        }
    }
}
