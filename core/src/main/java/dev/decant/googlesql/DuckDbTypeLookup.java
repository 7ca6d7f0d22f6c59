package dev.decant.googlesql;

import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.googlesql.runtime.Routines;
import dev.decant.schema.ColumnType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The DuckDB that a query is translated for. It tells types by describing queries, which does not run them. */
final class DuckDbTypeLookup implements TypeLookup {
    private final DuckDb duck;
    private final Routines routines;
    private final UnaryOperator<String> binding;
    private final Map<String, List<Type.Field>> described = new HashMap<>();
    private @Nullable DecantException failure;

    DuckDbTypeLookup(DuckDb duck, UnaryOperator<String> binding) {
        this.duck = duck;
        this.routines = new Routines(duck);
        this.binding = binding;
    }

    @Override
    public List<Type.Field> columns(String query) {
        return described.computeIfAbsent(query, this::describe);
    }

    /**
     * Makes the translation ready to run. A mistake that hid a type is better shown in the whole query, so it has waited
     * until now. Should the query seem right even so, it still must not run, since a rule has gone without its type.
     */
    String finish(String query) {
        String bound = bind(query);
        if (failure != null) {
            throw failure;
        }
        return bound;
    }

    private List<Type.Field> describe(String query) {
        try {
            return duck.list(
                    bind("DESCRIBE " + query),
                    row -> new Type.Field(row.getString(1), Type.of(ColumnType.of(row.getString(2)))));
        } catch (DecantException mistake) {
            failure = failure == null ? mistake : failure;
            return List.of();
        }
    }

    private String bind(String query) {
        routines.defineFor(query);
        return binding.apply(query);
    }
}
