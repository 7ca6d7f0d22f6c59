package dev.decant.jq.compile;

import dev.decant.jq.syntax.Syntax;
import dev.decant.json.JsonNumber;
import java.util.ArrayList;
import java.util.List;

/** Turns patterns into a series of plain bindings, and extends a scope with their variables. */
final class Bindings {
    private final Resolver resolver;
    private final boolean aliasing;
    private final List<Term> sources = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private Scope scope;

    Bindings(Resolver resolver, Scope scope, boolean aliasing) {
        this.resolver = resolver;
        this.scope = scope;
        this.aliasing = aliasing;
    }

    Scope scope() {
        return scope;
    }

    void bind(String name, Term source) {
        scope = scope.with("$" + name, hold(source));
    }

    /** Makes every variable of a pattern null, as those of the alternatives that did not match are. */
    void clear(Syntax pattern) {
        if (pattern.form() == Syntax.Form.VARIABLE) {
            bind(pattern.name(), Terms.NULL);
        }
        int stride = pattern.form() == Syntax.Form.OBJECT_PATTERN ? 2 : 1;
        for (int index = stride - 1; index < pattern.parts().size(); index += stride) {
            clear(pattern.part(index));
        }
    }

    void match(Syntax pattern, Term source) {
        if (pattern.form() == Syntax.Form.VARIABLE) {
            bind(pattern.name(), source);
            return;
        }
        Term whole = hold(source);
        if (pattern.form() == Syntax.Form.ARRAY_PATTERN) {
            for (int index = 0; index < pattern.parts().size(); index++) {
                match(pattern.part(index), Terms.index(whole, Terms.literal(JsonNumber.of(index)), false));
            }
            return;
        }
        for (int index = 0; index < pattern.parts().size(); index += 2) {
            Term member = Terms.index(Terms.IDENTITY, resolver.key(pattern.part(index), scope), false);
            match(pattern.part(index + 1), Terms.pipe(whole, member));
        }
    }

    /** A term that gives the source's current output at no cost. */
    Term hold(Term source) {
        if (aliasing && (source.op == Op.LITERAL || source.op == Op.VARIABLE)) {
            return source;
        }
        Variable variable = new Variable();
        sources.add(source);
        variables.add(variable);
        return Terms.variable(variable);
    }

    /** The body under all the bindings made. */
    Term around(Term body) {
        Term term = body;
        for (int index = sources.size() - 1; index >= 0; index--) {
            term = Terms.bind(sources.get(index), variables.get(index), term);
        }
        return term;
    }
}
