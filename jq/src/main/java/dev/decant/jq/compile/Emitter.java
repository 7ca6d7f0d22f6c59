package dev.decant.jq.compile;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.builtin.Builtin;
import dev.decant.jq.eval.Addition;
import dev.decant.jq.eval.Alternative;
import dev.decant.jq.eval.Binary;
import dev.decant.jq.eval.Bind;
import dev.decant.jq.eval.Cached;
import dev.decant.jq.eval.Call;
import dev.decant.jq.eval.Closure;
import dev.decant.jq.eval.Collect;
import dev.decant.jq.eval.Comma;
import dev.decant.jq.eval.ComputedObject;
import dev.decant.jq.eval.Conditional;
import dev.decant.jq.eval.Constant;
import dev.decant.jq.eval.Count;
import dev.decant.jq.eval.Edit;
import dev.decant.jq.eval.FieldAccess;
import dev.decant.jq.eval.FixedObject;
import dev.decant.jq.eval.FixedPath;
import dev.decant.jq.eval.Foreach;
import dev.decant.jq.eval.Identity;
import dev.decant.jq.eval.Index;
import dev.decant.jq.eval.Interpolation;
import dev.decant.jq.eval.Iterate;
import dev.decant.jq.eval.Label;
import dev.decant.jq.eval.Load;
import dev.decant.jq.eval.MapMembers;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Pipe;
import dev.decant.jq.eval.Reduce;
import dev.decant.jq.eval.Routine;
import dev.decant.jq.eval.Try;
import dev.decant.jq.eval.Unpin;
import dev.decant.jq.eval.Update;
import dev.decant.jq.ops.Operator;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Route;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds the nodes for a term, and gives each variable its slot. */
final class Emitter {
    private final boolean rewriting;
    private final Map<Variable, Place> places = new HashMap<>();
    private final Map<Function, Defined> functions = new HashMap<>();
    /** How many frames lie outside the one being laid out. */
    private int depth;

    private int slotCount;

    private record Place(int depth, int slot) {}

    private record Defined(int depth, Routine routine) {}

    Emitter(List<Variable> globals, boolean rewriting) {
        this.rewriting = rewriting;
        for (Variable global : globals) {
            slot(global);
        }
    }

    int slotCount() {
        return slotCount;
    }

    /** The slot of a variable of the current frame. */
    int slot(Variable variable) {
        Place place = places.get(variable);
        if (place == null) {
            place = new Place(depth, slotCount++);
            places.put(variable, place);
        }
        return place.slot;
    }

    Node emit(Term term) {
        return emit(term, false);
    }

    /** A term is in tail position when nothing of its function is left to do after it. */
    private Node emit(Term term, boolean tail) {
        return switch (term.op) {
            case IDENTITY -> new Identity();
            case EMPTY -> new Constant(null);
            case LITERAL -> new Constant(term.literal());
            case VARIABLE -> new Load(hops(term), slot(term.variable()));
            case INDEX -> index(term);
            case ITERATE -> new Iterate(part(term, 0), term.isOptional());
            case ARRAY -> array(term);
            case OBJECT -> object(term);
            case INTERPOLATION -> new Interpolation(parts(term));
            case BINARY ->
                term.detail(Operator.class) == Operator.ADD
                        ? new Addition(part(term, 0), part(term, 1))
                        : new Binary(term.detail(Operator.class), part(term, 0), part(term, 1));
            case ALTERNATIVE -> new Alternative(part(term, 0), emit(term.part(1), tail));
            case PIPE -> new Pipe(part(term, 0), afterFirstPart(term, tail));
            case COMMA -> new Comma(parts(term, tail));
            case IF -> new Conditional(part(term, 0), emit(term.part(1), tail), emit(term.part(2), tail));
            case TRY -> new Try(part(term, 0), part(term, 1));
            case BIND -> new Bind(part(term, 0), slot(term.variable()), afterFirstPart(term, tail));
            case REDUCE -> new Reduce(part(term, 0), part(term, 1), slot(term.variable()), part(term, 2));
            case FOREACH ->
                new Foreach(part(term, 0), part(term, 1), slot(term.variable()), part(term, 2), part(term, 3));
            case LABEL -> new Label(slot(term.variable()), part(term, 0));
            case DEFINE -> define(term, tail);
            case CALL -> call(term, tail);
            case PARAMETER -> Closure.calling(hops(term), slot(term.variable()));
            case BUILTIN -> term.detail(Builtin.class).node(parts(term));
            case UPDATE ->
                rewriting && Edits.canEdit(term.part(0))
                        ? new Edits(this)
                                .edit(term.part(0), Edit.changing(part(term, 1)))
                                .toNode()
                        : new Update(part(term, 0), part(term, 1));
            case CACHED -> new Cached(slot(term.variable()), part(term, 0));
            case FORGET -> Cached.forgetting(slot(term.variable()));
        };
    }

    private Node part(Term term, int index) {
        return emit(term.part(index));
    }

    private Node afterFirstPart(Term term, boolean tail) {
        return emit(term.part(1), tail && term.part(0).count != Count.ANY);
    }

    private Node[] parts(Term term) {
        return parts(term, false);
    }

    private Node[] parts(Term term, boolean lastIsTail) {
        Node[] nodes = new Node[term.parts.size()];
        for (int index = 0; index < nodes.length; index++) {
            nodes[index] = emit(term.part(index), lastIsTail && index == nodes.length - 1);
        }
        return nodes;
    }

    private int hops(Term reference) {
        return depth - requireNonNull(places.get(reference.variable())).depth;
    }

    private Node index(Term term) {
        List<Term> chain = new ArrayList<>();
        Term root = term;
        for (; rewriting && hasFixedKey(root); root = root.part(0)) {
            chain.add(0, root);
        }
        if (chain.size() < 2) {
            return step(part(term, 0), term);
        }
        Node steps = new Identity();
        Value[] keys = new Value[chain.size()];
        for (int index = 0; index < keys.length; index++) {
            steps = step(steps, chain.get(index));
            keys[index] = chain.get(index).part(1).literal();
        }
        return new FixedPath(emit(root), new Route(keys), steps);
    }

    private static boolean hasFixedKey(Term term) {
        return term.op == Op.INDEX
                && term.part(1).op == Op.LITERAL
                && Route.canTake(term.part(1).literal());
    }

    private Node step(Node target, Term term) {
        Term key = term.part(1);
        if (key.op == Op.LITERAL && key.literal() instanceof JsonString name) {
            return new FieldAccess(target, name, term.isOptional());
        }
        return new Index(target, emit(key), term.isOptional());
    }

    private Node array(Term term) {
        if (rewriting && term.parts.size() == 1 && term.readsInputs()) {
            return new Collect(new Node[] {new Pipe(part(term, 0), new Unpin())});
        }
        if (rewriting && term.parts.size() == 1 && term.part(0).op == Op.PIPE) {
            Term source = term.part(0).part(0);
            Term filter = term.part(0).part(1);
            if (source.op == Op.ITERATE && filter.count != Count.ANY) {
                return new MapMembers((Iterate) emit(source), emit(filter));
            }
        }
        return new Collect(parts(term));
    }

    private Node object(Term term) {
        Set<JsonString> seen = new HashSet<>();
        JsonString[] names = new JsonString[term.parts.size() / 2];
        for (int index = 0; index < names.length; index++) {
            Term key = term.part(2 * index);
            if (key.op != Op.LITERAL || !(key.literal() instanceof JsonString name) || !seen.add(name)) {
                return new ComputedObject(parts(term));
            }
            names[index] = name;
        }
        Node[] members = new Node[names.length];
        for (int index = 0; index < names.length; index++) {
            members[index] = part(term, 2 * index + 1);
        }
        return new FixedObject(Keys.of(names), members);
    }

    private Node define(Term term, boolean tail) {
        Function function = term.detail(Function.class);
        Routine routine = new Routine(function.count != Count.ANY);
        functions.put(function, new Defined(depth, routine));
        int outerSlots = enterFrame();
        for (Variable parameter : function.parameters) {
            slot(parameter);
        }
        Node body = emit(term.part(0), true);
        routine.define(body, leaveFrame(outerSlots));
        return emit(term.part(1), tail);
    }

    private Node call(Term term, boolean tail) {
        Function function = term.detail(Function.class);
        Call.Argument[] arguments = new Call.Argument[term.parts.size()];
        for (int index = 0; index < arguments.length; index++) {
            Term argument = term.part(index);
            if (function.takesValues) {
                arguments[index] = emit(argument)::eval;
            } else if (argument.op == Op.PARAMETER) {
                arguments[index] = Closure.forwarding(hops(argument), slot(argument.variable()));
            } else {
                int outerSlots = enterFrame();
                Node filter = emit(argument);
                arguments[index] = Closure.of(filter, leaveFrame(outerSlots));
            }
        }
        Defined defined = requireNonNull(functions.get(function));
        return new Call(defined.routine, depth - defined.depth, arguments, tail);
    }

    /** Starts on an inner frame, and returns what {@link #leaveFrame} needs. */
    private int enterFrame() {
        int outerSlots = slotCount;
        depth++;
        slotCount = 0;
        return outerSlots;
    }

    /** Returns to the outer frame, and tells how many slots the inner one has. */
    private int leaveFrame(int outerSlots) {
        int innerSlots = slotCount;
        depth--;
        slotCount = outerSlots;
        return innerSlots;
    }
}
