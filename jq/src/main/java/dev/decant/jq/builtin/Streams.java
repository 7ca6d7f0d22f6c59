package dev.decant.jq.builtin;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Generator;
import dev.decant.jq.eval.Latest;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Sink;
import dev.decant.jq.eval.Trail;
import dev.decant.jq.eval.TrailSink;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** Builtins that make, or cut short, a series of outputs. */
final class Streams {
    private Streams() {}

    static Node first(Node[] arguments) {
        Node filter = arguments[0];
        return new Node() {
            @Override
            public @Nullable Value eval(Frame frame, Value input) {
                return filter.eval(frame, input);
            }

            @Override
            public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
                Allowance allowance = new Allowance(1);
                filter.trace(frame, input, trail, (output, way) -> allowance.spend(sink.accept(output, way)));
                return allowance.wanted;
            }
        };
    }

    static Node last(Node[] arguments) {
        return new Node() {
            @Override
            public @Nullable Value eval(Frame frame, Value input) {
                return Latest.last(arguments[0], frame, input);
            }
        };
    }

    static Node limit(Node[] arguments) {
        Node filter = arguments[1];
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                Allowance allowance = allowance(frame, input);
                if (allowance.left > 0) {
                    filter.run(frame, input, output -> allowance.spend(sink.accept(output)));
                }
                return allowance.wanted;
            }

            @Override
            public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
                Allowance allowance = allowance(frame, input);
                if (allowance.left > 0) {
                    filter.trace(frame, input, trail, (output, way) -> allowance.spend(sink.accept(output, way)));
                }
                return allowance.wanted;
            }

            private Allowance allowance(Frame frame, Value input) {
                Value count = requireNonNull(arguments[0].eval(frame, input));
                if (count.compareTo(JsonNumber.of(0)) < 0) {
                    throw new RaisedError("limit doesn't support negative count");
                } else if (count instanceof JsonNumber number) {
                    return new Allowance(number.doubleValue());
                }
                throw RaisedError.about(count, JsonNumber.of(1), "cannot be subtracted");
            }
        };
    }

    static Node range(Node[] arguments) {
        return new Generator() {
            @Override
            public boolean run(Frame frame, Value input, Sink sink) {
                if (!(arguments[0].eval(frame, input) instanceof JsonNumber from
                        && arguments[1].eval(frame, input) instanceof JsonNumber upto
                        && arguments[2].eval(frame, input) instanceof JsonNumber by)) {
                    throw new RaisedError("Range bounds must be numeric");
                }
                double end = upto.doubleValue();
                double step = by.doubleValue();
                JsonNumber next = from;
                while (step > 0 ? next.doubleValue() < end : step < 0 && next.doubleValue() > end) {
                    if (!sink.accept(next)) {
                        return false;
                    }
                    next = JsonNumber.of(next.doubleValue() + step);
                }
                return true;
            }
        };
    }

    /** Counts outputs down, and keeps apart running out from the sink's wanting no more. */
    private static final class Allowance {
        private double left;
        private boolean wanted = true;

        Allowance(double count) {
            left = count;
        }

        boolean spend(boolean stillWanted) {
            wanted = stillWanted;
            left--;
            return wanted && left > 0;
        }
    }
}
