package dev.decant.jq.compile;

import dev.decant.jq.syntax.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code def}, with the scope it was written in. It becomes a {@link Function} only if some call is not inlined. */
final class Definition {
    final List<Syntax> parameters;
    final Syntax body;
    final String signature;
    final boolean recursive;
    /** The scope of the body, which holds the definition itself. */
    final Scope scope;

    @Nullable
    Function function;

    @Nullable
    Term resolvedBody;

    Definition(Syntax syntax, Scope outer) {
        this.parameters = syntax.part(0).parts();
        this.body = syntax.part(1);
        this.signature = signature(syntax.name(), parameters.size());
        this.recursive = body.calls(syntax.name(), parameters.size());
        this.scope = outer.with(signature, this);
    }

    static String signature(String name, int arity) {
        return name + "/" + arity;
    }

    /** Whether every parameter is a {@code $name} that the body never runs as a filter. */
    boolean takesValues() {
        for (Syntax parameter : parameters) {
            if (parameter.form() != Syntax.Form.VARIABLE || body.calls(parameter.name(), 0)) {
                return false;
            }
        }
        return true;
    }

    /** Puts the function, if there is one, in front of the filter that may call it. */
    Term around(Term rest) {
        return resolvedBody == null ? rest : Terms.of(Op.DEFINE, function, resolvedBody, rest);
    }
}
