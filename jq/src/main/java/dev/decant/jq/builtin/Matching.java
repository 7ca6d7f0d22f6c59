package dev.decant.jq.builtin;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Generator;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.function.Function;

/** The builtins that look for a regular expression; each takes a pattern and flags. */
final class Matching {
    private Matching() {}

    /** Turns the one argument of {@code test(x)} and its like into {@code [pattern, flags]}. */
    static Value patternAndFlags(Value argument) {
        if (argument instanceof JsonString) {
            return JsonArray.of(argument);
        } else if (argument instanceof JsonArray pair && !pair.isEmpty()) {
            return pair;
        }
        throw new RaisedError(argument.kind().typeName() + " not a string or array");
    }

    static Node test(Node[] arguments) {
        Searcher searcher = new Searcher(arguments);
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                return Value.of(searcher.start(frame, input, false).finds());
            }
        };
    }

    /** Gives something for the first match or, if global by nature or by flag, for each. */
    static Node each(Node[] arguments, boolean global, Function<Search, Value> result) {
        Searcher searcher = new Searcher(arguments);
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                Search search = searcher.start(frame, input, global);
                while (search.next()) {
                    if (!sink.accept(result.apply(search))) {
                        return false;
                    }
                }
                return true;
            }
        };
    }

    static Node split(Node[] arguments) {
        Searcher searcher = new Searcher(arguments);
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                Search search = searcher.start(frame, input, true);
                JsonString text = (JsonString) input;
                ArrayBuilder pieces = new ArrayBuilder();
                int start = text.start();
                for (; search.next(); start = search.end()) {
                    pieces.add(text.slice(start, search.start()));
                }
                pieces.add(text.slice(start, text.end()));
                return pieces.build();
            }
        };
    }
}
