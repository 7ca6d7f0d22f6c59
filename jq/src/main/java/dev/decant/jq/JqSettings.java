package dev.decant.jq;

import dev.decant.json.Value;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a program is compiled with. Instances are immutable; start from {@link #defaults()}. */
public final class JqSettings {
    final Map<String, Value> variables;
    /** Null stands for the process's own, which is read only if the program asks for it. */
    final @Nullable Map<String, String> environment;

    final List<Value> positionalArguments;
    final List<Path> modulePaths;

    private JqSettings(
            Map<String, Value> variables,
            @Nullable Map<String, String> environment,
            List<Value> positionalArguments,
            List<Path> modulePaths) {
        this.variables = variables;
        this.environment = environment;
        this.positionalArguments = positionalArguments;
        this.modulePaths = modulePaths;
    }

    /** No variables, arguments or module paths, and the process's environment. */
    public static JqSettings defaults() {
        return new JqSettings(Map.of(), null, List.of(), List.of());
    }

    /** Declares {@code $name} variables, which also make up {@code $ARGS.named}. A runner may bind them anew. */
    public JqSettings withVariables(Map<String, ? extends Value> named) {
        return new JqSettings(new LinkedHashMap<>(named), environment, positionalArguments, modulePaths);
    }

    /** Sets what {@code $ENV} and {@code env} give. */
    public JqSettings withEnvironment(Map<String, String> entries) {
        return new JqSettings(variables, new LinkedHashMap<>(entries), positionalArguments, modulePaths);
    }

    /** Sets {@code $ARGS.positional}. */
    public JqSettings withPositionalArguments(List<? extends Value> arguments) {
        return new JqSettings(variables, environment, List.copyOf(arguments), modulePaths);
    }

    /** Sets the folders to search for modules. One named {@code .jq} that is a file is included in the program. */
    public JqSettings withModulePaths(List<Path> folders) {
        return new JqSettings(variables, environment, positionalArguments, List.copyOf(folders));
    }
}
