package dev.decant.jq.eval;

import dev.decant.jq.ops.RaisedError;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** {@code try body catch handler}. An error of whatever takes the body's outputs passes through it uncaught. */
public final class Try extends Node {
    private final Node body;
    private final Node handler;

    public Try(Node body, Node handler) {
        super(body.isSingle() && handler.isSingle());
        this.body = body;
        this.handler = handler;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        try {
            return body.eval(frame, input);
        } catch (RaisedError error) {
            return handler.eval(frame, error.value());
        }
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        if (isSingle()) {
            return super.run(frame, input, sink);
        }
        boolean[] downstream = {false};
        try {
            return body.run(frame, input, output -> {
                downstream[0] = true;
                boolean more = sink.accept(output);
                downstream[0] = false;
                return more;
            });
        } catch (RaisedError error) {
            if (downstream[0]) {
                throw error;
            }
            return handler.run(frame, error.value(), sink);
        }
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        boolean[] downstream = {false};
        try {
            return body.trace(frame, input, trail, (output, way) -> {
                downstream[0] = true;
                boolean more = sink.accept(output, way);
                downstream[0] = false;
                return more;
            });
        } catch (RaisedError error) {
            if (downstream[0]) {
                throw error;
            }
            return handler.trace(frame, error.value(), trail, sink);
        }
    }
}
