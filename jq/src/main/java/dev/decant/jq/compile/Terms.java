package dev.decant.jq.compile;

import dev.decant.jq.builtin.Builtin;
import dev.decant.jq.eval.Count;
import dev.decant.jq.ops.Operator;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes terms. An operand that may have no output or several is bound to a variable first, in the order in which jq
 * runs through its combinations, so that operators only ever meet operands with exactly one.
 */
final class Terms {
    static final Term IDENTITY = of(Op.IDENTITY, null);
    static final Term EMPTY = of(Op.EMPTY, null);
    static final Term NULL = literal(Value.NULL);
    static final Term TRUE = literal(Value.TRUE);
    static final Term FALSE = literal(Value.FALSE);

    private Terms() {}

    static Term of(Op op, @Nullable Object detail, Term... parts) {
        return new Term(op, detail, List.of(parts));
    }

    static Term literal(Value value) {
        return of(Op.LITERAL, value);
    }

    static Term variable(Variable variable) {
        return of(Op.VARIABLE, variable);
    }

    static Term bind(Term source, Variable variable, Term body) {
        return of(Op.BIND, variable, source, body);
    }

    static Term pipe(Term left, Term right) {
        if (left.op == Op.IDENTITY || right.op == Op.IDENTITY) {
            return left.op == Op.IDENTITY ? right : left;
        }
        return of(Op.PIPE, null, left, right);
    }

    static Term index(Term target, Term key, boolean optional) {
        if (target.count == Count.ONE && key.count == Count.ONE) {
            return of(Op.INDEX, optional, target, key);
        } else if (key.op == Op.LITERAL || key.op == Op.VARIABLE) {
            return pipe(target, index(IDENTITY, key, optional));
        }
        Variable chosen = new Variable();
        return bind(key, chosen, index(target, variable(chosen), optional));
    }

    static Term iterate(Term target, boolean optional) {
        return target.count == Count.ONE ? of(Op.ITERATE, optional, target) : pipe(target, iterate(IDENTITY, optional));
    }

    static Term conditional(Term condition, Term then, Term otherwise) {
        return withOperands(Op.IF, null, List.of(condition, then, otherwise), 1, false);
    }

    /** Whether each output is neither null nor false. */
    static Term truth(Term term) {
        boolean comparison = term.op == Op.BINARY && term.detail(Operator.class).compareTo(Operator.EQUAL) >= 0;
        return comparison ? term : conditional(term, TRUE, FALSE);
    }

    static Term binary(Operator operator, Term left, Term right) {
        return withOperands(Op.BINARY, operator, List.of(left, right), 2, true);
    }

    static Term object(List<Term> keysAndValues) {
        return withOperands(Op.OBJECT, null, keysAndValues, keysAndValues.size(), false);
    }

    static Term builtin(Builtin builtin, List<Term> arguments) {
        return withOperands(Op.BUILTIN, builtin, arguments, builtin.valueArguments(), true);
    }

    /** A term whose first so many parts are operands, computed from left to right or backwards. */
    static Term withOperands(Op op, @Nullable Object detail, List<Term> parts, int operands, boolean backwards) {
        List<Term> inner = new ArrayList<>(parts);
        List<Term> sources = new ArrayList<>();
        List<Variable> variables = new ArrayList<>();
        for (int step = operands - 1; step >= 0; step--) {
            int index = backwards ? operands - 1 - step : step;
            Term operand = parts.get(index);
            if (operand.count != Count.ONE || (!sources.isEmpty() && !operand.isTrivial())) {
                Variable variable = new Variable();
                sources.add(operand);
                variables.add(variable);
                inner.set(index, variable(variable));
            }
        }
        Term term = new Term(op, detail, inner);
        for (int index = 0; index < sources.size(); index++) {
            term = bind(sources.get(index), variables.get(index), term);
        }
        return term;
    }
}
