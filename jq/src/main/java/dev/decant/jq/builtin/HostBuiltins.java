package dev.decant.jq.builtin;

import dev.decant.jq.eval.Abort;
import dev.decant.jq.eval.Count;
import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Generator;
import dev.decant.jq.eval.Host;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Session;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Builtins that reach outside the program, through its {@link Host}. */
final class HostBuiltins {
    private static final Trait[] READING = {Trait.IGNORES_INPUT, Trait.IMPURE, Trait.SEQUENTIAL, Trait.READS_INPUTS};

    private HostBuiltins() {}

    static Builtin input() {
        return asking(
                (session, input) -> {
                    Value next = next(session);
                    if (next == null) {
                        throw new RaisedError("break");
                    }
                    return next;
                },
                READING);
    }

    static Builtin inputs() {
        Node node = new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                for (Value next = next(frame.session()); next != null; next = next(frame.session())) {
                    if (!sink.accept(next)) {
                        return false;
                    }
                }
                return true;
            }
        };
        return Builtin.ofNode(0, Count.ANY, arguments -> node, READING);
    }

    static Builtin inputFilename() {
        return asking(
                (session, input) -> {
                    String name = session.host().inputFilename();
                    return name == null ? Value.NULL : JsonString.of(name);
                },
                Trait.IMPURE);
    }

    static Builtin inputLineNumber() {
        return asking(
                (session, input) -> JsonNumber.of((double) session.host().inputLineNumber()),
                Trait.IMPURE,
                Trait.READS_LINE_NUMBER);
    }

    /** Hands the input to the host, and passes it on as a path still. */
    static Builtin printing(BiConsumer<Host, Value> printer) {
        return asking(
                (session, input) -> {
                    printer.accept(session.host(), input);
                    return input;
                },
                Trait.IMPURE,
                Trait.SEQUENTIAL);
    }

    static Builtin halt() {
        return asking(
                (session, input) -> {
                    throw Abort.halt(0, null);
                },
                Trait.IMPURE,
                Trait.SEQUENTIAL);
    }

    static Value haltWithError(Value input, Value exitCode) {
        if (exitCode instanceof JsonNumber code) {
            throw Abort.halt((int) code.doubleValue(), input);
        }
        throw RaisedError.about(input, "halt_error/1: number required");
    }

    private static @Nullable Value next(Session session) {
        Value next = session.host().nextInput();
        if (next != null) {
            session.noteProgress();
        }
        return next;
    }

    private static Builtin asking(BiFunction<Session, Value, Value> question, Trait... traits) {
        Node node = new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                return question.apply(frame.session(), input);
            }
        };
        return Builtin.ofNode(0, Count.ONE, arguments -> node, traits);
    }
}
