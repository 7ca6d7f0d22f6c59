package dev.decant.jq.compile;

import dev.decant.jq.builtin.Builtin;
import dev.decant.jq.builtin.Library;
import dev.decant.jq.builtin.Trait;
import dev.decant.jq.syntax.Parser;
import dev.decant.jq.syntax.ProgramError;
import dev.decant.jq.syntax.Syntax;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Resolves calls: to parameters, to definitions (inlined where they can be), and to the library. */
final class Calls {
    /** Inlining can double a program's size at each level, so it stops after this many expansions. */
    private static final int MAX_EXPANSIONS = 2000;

    private final Resolver resolver;
    private final Modules modules;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Map<String, Definition> prelude = new HashMap<>();
    private int expansionsLeft;

    Calls(Resolver resolver, Modules modules, boolean inlining) {
        this.resolver = resolver;
        this.modules = modules;
        this.expansionsLeft = inlining ? MAX_EXPANSIONS : 0;
    }

    /** The traits of all the builtins met so far. */
    Set<Trait> traits() {
        return traits;
    }

    Term resolve(Syntax call, Scope scope) {
        String signature = Definition.signature(call.name(), call.parts().size());
        Object meaning = scope.find(signature);
        if (meaning instanceof Term term) {
            return term;
        } else if (meaning instanceof Scope.Argument argument) {
            argument.used = true;
            return resolver.resolve(argument.syntax, argument.scope);
        } else if (meaning instanceof Definition definition) {
            if (!definition.recursive && expansionsLeft-- > 0) {
                return inline(definition, call, scope);
            }
            Function function = function(definition);
            List<Term> arguments = resolver.resolveAll(call.parts(), scope);
            return Terms.withOperands(Op.CALL, function, arguments, function.takesValues ? arguments.size() : 0, false);
        }
        return switch (signature) {
            case "null/0" -> Terms.NULL;
            case "true/0" -> Terms.TRUE;
            case "false/0" -> Terms.FALSE;
            case "empty/0" -> Terms.EMPTY;
            case "modulemeta/0" -> Terms.builtin(Builtin.of(modules::describe), List.of());
            case "get_search_list/0" -> Terms.literal(modules.searchList());
            default -> library(signature, call, scope);
        };
    }

    private Term library(String signature, Syntax call, Scope scope) {
        Builtin builtin = Library.find(signature);
        if (builtin != null) {
            traits.addAll(builtin.traits());
            return Terms.builtin(builtin, resolver.resolveAll(call.parts(), scope));
        }
        if (!prelude.containsKey(signature)) {
            for (String source : Library.definitions(call.name())) {
                Definition definition =
                        new Definition(Parser.parse("<builtin>", source).body(), Scope.EMPTY);
                prelude.put(definition.signature, definition);
            }
        }
        Definition definition = prelude.get(signature);
        if (definition == null) {
            throw new ProgramError(signature + " is not defined", call.span());
        }
        return inline(definition, call, scope);
    }

    private Term inline(Definition definition, Syntax call, Scope callScope) {
        Scope scope = definition.scope;
        List<Scope.Argument> arguments = new ArrayList<>();
        for (int index = 0; index < definition.parameters.size(); index++) {
            arguments.add(new Scope.Argument(call.part(index), callScope));
            scope = scope.with(
                    Definition.signature(definition.parameters.get(index).name(), 0), arguments.get(index));
        }
        Term term = body(definition, 0, scope);
        for (Scope.Argument argument : arguments) {
            if (!argument.used) {
                // Only for the errors that it may hold.
                resolver.resolve(argument.syntax, argument.scope);
            }
        }
        return term;
    }

    /** The body, after binding each {@code $name} from the given parameter on to the filter of the same name. */
    private Term body(Definition definition, int from, Scope scope) {
        if (from == definition.parameters.size()) {
            return resolver.resolve(definition.body, scope);
        }
        Syntax parameter = definition.parameters.get(from);
        if (parameter.form() != Syntax.Form.VARIABLE) {
            return body(definition, from + 1, scope);
        }
        Bindings bindings = resolver.bindings(scope);
        bindings.bind(parameter.name(), resolve(parameter, scope));
        return bindings.around(body(definition, from + 1, bindings.scope()));
    }

    private Function function(Definition definition) {
        if (definition.function != null) {
            return definition.function;
        }
        boolean takesValues = definition.takesValues();
        List<Variable> variables = new ArrayList<>();
        Scope scope = definition.scope;
        for (Syntax parameter : definition.parameters) {
            Variable variable = new Variable();
            variables.add(variable);
            scope = takesValues
                    ? scope.with("$" + parameter.name(), Terms.variable(variable))
                    : scope.with(Definition.signature(parameter.name(), 0), Terms.of(Op.PARAMETER, variable));
        }
        Function function = new Function(variables, takesValues);
        definition.function = function;
        // Assume that the recursive calls give one output, and try again for as long as the body proves that wrong.
        while (true) {
            Term body = body(definition, takesValues ? variables.size() : 0, scope);
            if (body.count.compareTo(function.count) <= 0) {
                definition.resolvedBody = body;
                return function;
            }
            function.count = body.count;
        }
    }
}
