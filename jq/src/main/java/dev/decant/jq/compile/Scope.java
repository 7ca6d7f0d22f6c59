package dev.decant.jq.compile;

import dev.decant.jq.syntax.Syntax;
import org.jspecify.annotations.Nullable;

/** The names in force at one place: {@code $variable}, {@code *label} and {@code function/arity}. */
final class Scope {
    static final Scope EMPTY = new Scope("", Terms.EMPTY, null);

    private final String name;
    /** A {@link Term} to use as it is, a {@link Definition}, or an inlined function's {@link Argument}. */
    private final Object meaning;

    private final @Nullable Scope outer;

    /** A filter passed to an inlined function, which is resolved anew wherever the function uses it. */
    static final class Argument {
        final Syntax syntax;
        final Scope scope;
        boolean used;

        Argument(Syntax syntax, Scope scope) {
            this.syntax = syntax;
            this.scope = scope;
        }
    }

    private Scope(String name, Object meaning, @Nullable Scope outer) {
        this.name = name;
        this.meaning = meaning;
        this.outer = outer;
    }

    Scope with(String newName, Object newMeaning) {
        return new Scope(newName, newMeaning, this);
    }

    @Nullable
    Object find(String wanted) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            if (scope.name.equals(wanted)) {
                return scope.meaning;
            }
        }
        return null;
    }
}
