package dev.decant.jq.compile;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.eval.Count;
import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Host;
import dev.decant.jq.eval.Node;
import dev.decant.jq.eval.Session;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;

/** Local rewrites: folds constants, and fuses pipes into paths. None changes an output, an error, or their order. */
final class Simplifier {
    private Simplifier() {}

    static Term simplify(Term term) {
        if (term.parts.isEmpty() && term.op != Op.ARRAY && term.op != Op.OBJECT) {
            return term;
        }
        List<Term> parts = new ArrayList<>();
        boolean constant = true;
        for (Term part : term.parts) {
            parts.add(simplify(part));
            constant &= parts.get(parts.size() - 1).op == Op.LITERAL;
        }
        Term rebuilt = term.withParts(parts);
        return switch (term.op) {
            case ARRAY, OBJECT, INTERPOLATION, BINARY -> constant ? fold(rebuilt) : rebuilt;
            case IF ->
                parts.get(0).op == Op.LITERAL ? parts.get(parts.get(0).literal().isTruthy() ? 1 : 2) : rebuilt;
            case PIPE -> pipe(parts.get(0), parts.get(1));
            default -> rebuilt;
        };
    }

    private static Term pipe(Term left, Term right) {
        if (left.op == Op.PIPE && left.count == Count.ANY) {
            // Leaning right keeps the steps after a generator together, where they call each other directly.
            return Terms.pipe(left.part(0), pipe(left.part(1), right));
        } else if (left.count == Count.ONE && isPath(right)) {
            return graft(left, right);
        } else if (left.count == Count.ONE && right.op == Op.PIPE && isPath(right.part(0))) {
            return pipe(graft(left, right.part(0)), right.part(1));
        }
        Term pipe = Terms.pipe(left, right);
        boolean function = right.op == Op.BUILTIN && right.parts.isEmpty() && right.pure && right.count == Count.ONE;
        return left.op == Op.LITERAL && function ? fold(pipe) : pipe;
    }

    /** Whether a term is a chain of steps from its input, with keys that need no computing. */
    private static boolean isPath(Term term) {
        boolean step =
                term.op == Op.ITERATE || (term.op == Op.INDEX && term.part(1).isTrivial() && !term.part(1).usesInput);
        return term.op == Op.IDENTITY || (step && isPath(term.part(0)));
    }

    private static Term graft(Term root, Term path) {
        if (path.op == Op.IDENTITY) {
            return root;
        }
        List<Term> parts = new ArrayList<>(path.parts);
        parts.set(0, graft(root, path.part(0)));
        return path.withParts(parts);
    }

    private static Term fold(Term term) {
        try {
            Node node = new Emitter(List.of(), true).emit(term);
            return Terms.literal(requireNonNull(node.eval(new Frame(0, new Session(new Host() {})), Value.NULL)));
        } catch (RaisedError error) {
            // The error belongs to the run, which may catch it or never get here.
            return term;
        }
    }
}
