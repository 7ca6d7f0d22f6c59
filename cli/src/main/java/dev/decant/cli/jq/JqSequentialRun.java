package dev.decant.cli.jq;

import dev.decant.flow.OrderedPool;
import dev.decant.jq.JqException;
import dev.decant.jq.JqHalt;
import dev.decant.jq.JqHost;
import dev.decant.jq.JqProgram;
import dev.decant.jq.JqRunner;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.Tokenizer;
import dev.decant.json.Value;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a program on one input at a time: one that reads further inputs, prints messages, halts or slurps. */
final class JqSequentialRun implements OrderedPool.Task, JqHost, Consumer<Value> {
    private final JqProgram program;
    private final JqOutcome outcome;
    private final JqArguments arguments;
    private final JqFeed feed;
    private boolean slurped;

    JqSequentialRun(JqProgram program, JqInputs inputs, JqOutcome outcome, JqArguments arguments) {
        this.program = program;
        this.outcome = outcome;
        this.arguments = arguments;
        this.feed = new JqFeed(inputs, outcome, arguments);
    }

    void run() throws IOException {
        // A worker has the deep stack that recursive programs need.
        try (feed;
                OrderedPool pool = new OrderedPool(1)) {
            pool.submit(this);
            pool.drain();
        }
    }

    @Override
    public void work(int worker) {
        JqRunner runner = program.newRunner(this);
        try {
            if (arguments.nullInput) {
                runOn(Value.NULL, runner);
            } else {
                for (Value input = nextInput(); input != null; input = nextInput()) {
                    runOn(input, runner);
                }
            }
        } catch (JqHalt halt) {
            outcome.halted(halt);
        } catch (JqOutcome.Stop reported) {
            outcome.flush();
        }
    }

    @Override
    public void finish() {
        outcome.flush();
    }

    @Override
    public void accept(Value output) {
        outcome.print(output);
    }

    @Override
    public @Nullable Value nextInput() {
        if (!arguments.slurp) {
            return feed.next();
        } else if (slurped) {
            return null;
        }
        slurped = true;
        ArrayBuilder values = new ArrayBuilder();
        long bytes = 0;
        for (Value value = feed.next(); value != null; value = feed.next()) {
            values.add(value);
            bytes += arguments.rawInput ? ((JsonString) value).byteLength() : 0;
        }
        return arguments.rawInput ? join(values.build(), bytes) : values.build();
    }

    private static JsonString join(JsonArray pieces, long bytes) {
        ByteSink text = new ByteSink((int) Math.min(Integer.MAX_VALUE, bytes + Tokenizer.PADDING));
        for (int index = 0; index < pieces.size(); index++) {
            text.append((JsonString) pieces.valueAt(index));
        }
        return JsonString.view(text.bytes(), 0, text.size());
    }

    @Override
    public @Nullable String inputFilename() {
        return feed.place().line() == 0 ? null : feed.place().name();
    }

    @Override
    public long inputLineNumber() {
        return feed.place().line();
    }

    @Override
    public void debug(Value value) {
        outcome.debug(value);
    }

    @Override
    public void stderr(Value value) {
        outcome.message(value.toString());
    }

    private void runOn(Value input, JqRunner runner) {
        try {
            runner.run(input, this);
        } catch (JqException | JqPrinter.Unprintable error) {
            outcome.recordFailed(feed.place(), error);
        }
    }
}
