package dev.decant.jq.builtin;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts the searches of one call in a program, and remembers the expressions that it has compiled. */
final class Searcher {
    private static final int MAX_REMEMBERED = 1024;

    private final Node pattern;
    private final Node flags;
    private final Map<Value, Expression> compiled = new HashMap<>();
    private Value lastPattern = Value.NULL;
    private Value lastFlags = Value.NULL;
    private @Nullable Expression last;

    /** Takes the pattern and the flags from the first two arguments. */
    Searcher(Node[] arguments) {
        this.pattern = arguments[0];
        this.flags = arguments[1];
    }

    Search start(Frame frame, Value input, boolean global) {
        Value letters = requireNonNull(flags.eval(frame, input));
        Value source = requireNonNull(pattern.eval(frame, input));
        if (!(input instanceof JsonString text)) {
            throw RaisedError.about(input, "cannot be matched, as it is not a string");
        }
        if (last == null || !source.equals(lastPattern) || !letters.equals(lastFlags)) {
            last = expression(source.detach(), letters.detach());
            lastPattern = source.detach();
            lastFlags = letters.detach();
        }
        return new Search(last, text, global || last.global);
    }

    private Expression expression(Value source, Value letters) {
        if (!(source instanceof JsonString text)) {
            throw RaisedError.about(source, "is not a string");
        } else if (compiled.size() == MAX_REMEMBERED) {
            compiled.clear();
        }
        return compiled.computeIfAbsent(JsonArray.of(source, letters), key -> new Expression(text, letters));
    }
}
