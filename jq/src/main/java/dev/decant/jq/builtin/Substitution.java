package dev.decant.jq.builtin;

import dev.decant.jq.eval.Collect;
import dev.decant.jq.eval.Constant;
import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;

/** {@code sub} and {@code gsub}. The n-th result is made of the replacement's n-th output for each match. */
final class Substitution extends Node {
    private final Searcher searcher;
    private final Node replacement;

    Substitution(Node[] arguments) {
        super(arguments[2].isSingle());
        this.searcher = new Searcher(arguments);
        this.replacement = arguments[2];
    }

    @Override
    public Value eval(Frame frame, Value input) {
        return results(frame, input).valueAt(0);
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        JsonArray results = results(frame, input);
        for (int index = 0; index < results.size(); index++) {
            if (!sink.accept(results.valueAt(index))) {
                return false;
            }
        }
        return true;
    }

    private JsonArray results(Frame frame, Value input) {
        Search search = searcher.start(frame, input, false);
        JsonString text = (JsonString) input;
        List<ByteSink> results = new ArrayList<>();
        int copied = text.start();
        for (; search.next(); copied = search.end()) {
            if (isSingle()) {
                Value insert = replacement.eval(frame, replacement instanceof Constant ? Value.NULL : search.named());
                if (insert != null) {
                    append(results, 0, text, text.slice(copied, search.start()), insert);
                }
            } else {
                JsonArray inserts = Collect.all(replacement, frame, search.named());
                for (int index = 0; index < inserts.size(); index++) {
                    append(results, index, text, text.slice(copied, search.start()), inserts.valueAt(index));
                }
            }
        }
        if (results.isEmpty()) {
            return JsonArray.of(text.slice(text.start(), text.end()));
        }
        Value[] finished = new Value[results.size()];
        for (int index = 0; index < finished.length; index++) {
            ByteSink result = results.get(index).append(text.bytes(), copied, text.end());
            finished[index] = JsonString.view(result.bytes(), 0, result.size());
        }
        return JsonArray.of(finished);
    }

    private static void append(List<ByteSink> results, int index, JsonString text, JsonString gap, Value insert) {
        if (index == results.size()) {
            results.add(new ByteSink(text.byteLength() + 32));
        }
        ByteSink result = results.get(index).append(gap);
        if (insert instanceof JsonString piece) {
            result.append(piece);
        } else if (insert != Value.NULL) {
            throw RaisedError.about(gap, insert, "cannot be added");
        }
    }
}
