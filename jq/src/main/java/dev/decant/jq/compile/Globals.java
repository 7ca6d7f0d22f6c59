package dev.decant.jq.compile;

import static java.util.Objects.requireNonNull;

import dev.decant.json.JsonString;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables that come from outside the program, of which only those it mentions get a slot. */
final class Globals {
    private static final Set<String> ALWAYS_DEFINED = Set.of("ENV", "ARGS");

    private final Set<String> declared;
    private final Map<String, Variable> mentioned = new LinkedHashMap<>();

    Globals(Set<String> declared) {
        this.declared = declared;
    }

    @Nullable
    Term find(String name) {
        if (!declared.contains(name) && !ALWAYS_DEFINED.contains(name)) {
            return name.equals("JQ_BUILD_CONFIGURATION") ? Terms.literal(JsonString.EMPTY) : null;
        }
        mentioned.putIfAbsent(name, new Variable());
        return Terms.variable(requireNonNull(mentioned.get(name)));
    }

    Map<String, Variable> mentioned() {
        return mentioned;
    }
}
