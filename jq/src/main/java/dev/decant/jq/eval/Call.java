package dev.decant.jq.eval;

import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** Calls a {@link Routine}. A call that ends its own function is left for that function's caller, so loops need no stack. */
public final class Call extends Node {
    private static final int MAX_IDLE_TAIL_CALLS = 100_000_000;

    /** Letting a large stack overflow takes the JVM seconds, and gigabytes. */
    private static final int MAX_DEPTH = 2_000_000;

    private final Routine routine;
    private final int hops;
    private final Argument[] arguments;
    private final boolean tail;

    /** Gives what a parameter's slot is to hold: a value or a {@link Closure}. */
    public interface Argument {
        @Nullable
        Object pass(Frame caller, Value input);
    }

    record Pending(Node body, Frame frame, Value input) {}

    public Call(Routine routine, int hops, Argument[] arguments, boolean tail) {
        super(routine.isSingle());
        this.routine = routine;
        this.hops = hops;
        this.arguments = arguments;
        this.tail = tail;
    }

    @Override
    public @Nullable Value eval(Frame frame, Value input) {
        Frame callee = enter(frame, input);
        if (tail) {
            frame.tailCall = new Pending(routine.body(), callee, input);
            return null;
        }
        Value output = routine.body().eval(callee, input);
        return callee.tailCall == null ? output : evalTailCalls(callee);
    }

    @Override
    public boolean run(Frame frame, Value input, Sink sink) {
        if (tail || isSingle()) {
            return super.run(frame, input, sink);
        }
        Frame callee = enter(frame, input);
        boolean more = routine.body().run(callee, input, sink);
        return callee.tailCall == null ? more : runTailCalls(callee, sink);
    }

    @Override
    public boolean trace(Frame frame, Value input, Trail trail, TrailSink sink) {
        return routine.body().trace(enter(frame, input), input, trail, sink);
    }

    private Frame enter(Frame caller, Value input) {
        if (caller.depth >= MAX_DEPTH) {
            throw Abort.failure("Recursion too deep: a function called itself 2 million times without returning;"
                    + " check the condition that should stop it");
        }
        Frame callee =
                new Frame(routine.slotCount(), caller.session, caller.outer(hops), caller.depth + (tail ? 0 : 1));
        for (int index = 0; index < arguments.length; index++) {
            callee.slots[index] = arguments[index].pass(caller, input);
        }
        return callee;
    }

    private static @Nullable Value evalTailCalls(Frame first) {
        Value output = null;
        Loop loop = new Loop(first);
        for (Pending call = loop.next(); call != null; call = loop.next()) {
            output = call.body.eval(call.frame, call.input);
        }
        return output;
    }

    private static boolean runTailCalls(Frame first, Sink sink) {
        boolean more = true;
        Loop loop = new Loop(first);
        for (Pending call = loop.next(); call != null; call = loop.next()) {
            more = call.body.run(call.frame, call.input, sink);
        }
        return more;
    }

    /** Follows a chain of tail calls, and gives up on one that neither reads nor delivers anything. */
    private static final class Loop {
        private Frame frame;
        private long progress;
        private int idleCalls;

        Loop(Frame first) {
            frame = first;
        }

        @Nullable
        Pending next() {
            Pending call = frame.tailCall;
            if (call != null) {
                frame.tailCall = null;
                frame = call.frame;
                idleCalls = progress == frame.session.progress() ? idleCalls + 1 : 0;
                progress = frame.session.progress();
            }
            if (idleCalls > MAX_IDLE_TAIL_CALLS) {
                throw Abort.failure("Endless recursion: a function called itself 100 million times"
                        + " with no input read and no output given; check the condition that should end it");
            }
            return call;
        }
    }
}
