package dev.decant.jq.compile;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.RaisedError;
import dev.decant.jq.syntax.Parser;
import dev.decant.jq.syntax.ProgramError;
import dev.decant.jq.syntax.Span;
import dev.decant.jq.syntax.Syntax;
import dev.decant.jq.syntax.Unit;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds, reads and links the modules and data files that a program imports. */
final class Modules {
    private static final JsonString SEARCH = JsonString.of("search");

    private final List<Path> searchPath;
    /** The definitions of every module loaded, each after those that it may call. */
    private final List<Definition> definitions = new ArrayList<>();

    private final Map<Path, List<Definition>> loaded = new HashMap<>();
    private final Set<Path> loading = new HashSet<>();

    Modules(List<Path> searchPath) {
        this.searchPath = searchPath;
    }

    /** The scope of the main program. As in jq, a {@code .jq} on the search path that is a file is included first. */
    Scope link(Unit program, Span place) {
        Scope scope = Scope.EMPTY;
        for (Path entry : searchPath) {
            if (entry.endsWith(".jq") && Files.isRegularFile(entry)) {
                scope = exposing(load(entry, place), "", scope);
            }
        }
        return imports(program, Path.of(""), scope);
    }

    /** Puts the modules' functions in front of the main program. */
    Term around(Term program) {
        Term term = program;
        for (int index = definitions.size() - 1; index >= 0; index--) {
            term = definitions.get(index).around(term);
        }
        return term;
    }

    JsonArray searchList() {
        ArrayBuilder folders = new ArrayBuilder();
        for (Path folder : searchPath) {
            folders.add(JsonString.of(folder.toString()));
        }
        return folders.build();
    }

    /** What {@code modulemeta} gives. */
    Value describe(Value name) {
        if (!(name instanceof JsonString)) {
            throw new RaisedError("modulemeta input module name must be a string");
        }
        try {
            Span nowhere = new Span("", "", 0, 0);
            Unit unit = parse(locate(name.toString(), ".jq", searchPath, nowhere), nowhere);
            ArrayBuilder dependencies = new ArrayBuilder();
            for (Unit.Import dependency : unit.imports()) {
                dependencies.add(describe(dependency));
            }
            ArrayBuilder signatures = new ArrayBuilder();
            for (Syntax rest = unit.body(); rest.form() == Syntax.Form.DEFINE; rest = rest.part(2)) {
                signatures.add(JsonString.of(new Definition(rest, Scope.EMPTY).signature));
            }
            return metadata(unit.metadata())
                    .with(JsonString.of("deps"), dependencies.build())
                    .with(JsonString.of("defs"), signatures.build());
        } catch (ProgramError error) {
            throw new RaisedError(error.reason());
        }
    }

    private Value describe(Unit.Import dependency) {
        JsonObject description = metadata(dependency.metadata());
        if (!dependency.alias().isEmpty()) {
            description = description.with(JsonString.of("as"), JsonString.of(dependency.alias()));
        }
        return description
                .with(JsonString.of("is_data"), Value.of(dependency.data()))
                .with(JsonString.of("relpath"), JsonString.of(dependency.path().name()));
    }

    private Scope imports(Unit unit, Path folder, Scope outer) {
        metadata(unit.metadata());
        Scope scope = outer;
        for (Unit.Import dependency : unit.imports()) {
            JsonObject metadata = metadata(dependency.metadata());
            Span place = dependency.path().span();
            List<Path> folders = folders(metadata.get(SEARCH), folder);
            Path file = locate(dependency.path().name(), dependency.data() ? ".json" : ".jq", folders, place);
            String alias = dependency.alias();
            if (dependency.data()) {
                Term data = Terms.literal(data(file, metadata.get("raw").isTruthy(), place));
                scope = scope.with("$" + alias, data).with("$" + alias + "::" + alias, data);
            } else {
                scope = exposing(load(file, place), alias.isEmpty() ? "" : alias + "::", scope);
            }
        }
        return scope;
    }

    private static Scope exposing(List<Definition> exported, String prefix, Scope outer) {
        Scope scope = outer;
        for (Definition definition : exported) {
            scope = scope.with(prefix + definition.signature, definition);
        }
        return scope;
    }

    private List<Definition> load(Path path, Span place) {
        Path file = path.toAbsolutePath().normalize();
        List<Definition> known = loaded.get(file);
        if (known != null) {
            return known;
        } else if (!loading.add(file)) {
            throw new ProgramError("circular import of " + path, place);
        }
        Unit unit = parse(path, place);
        Scope scope = imports(unit, requireNonNull(file.getParent()), Scope.EMPTY);
        List<Definition> exported = new ArrayList<>();
        Syntax rest = unit.body();
        for (; rest.form() == Syntax.Form.DEFINE; rest = rest.part(2)) {
            Definition definition = new Definition(rest, scope);
            exported.add(definition);
            scope = definition.scope;
        }
        if (rest.form() != Syntax.Form.IDENTITY) {
            throw new ProgramError("library should only have function definitions, not a main expression", rest.span());
        }
        definitions.addAll(exported);
        loaded.put(file, exported);
        return exported;
    }

    /** An import's own {@code search} is relative to the importing file; without one, the current folder comes first. */
    private List<Path> folders(Value search, Path origin) {
        List<Path> folders = new ArrayList<>();
        if (search == Value.NULL) {
            folders.add(Path.of(""));
        }
        for (Value entry : search instanceof JsonArray list ? list.toArray() : new Value[] {search}) {
            String name = entry.toString();
            if (entry instanceof JsonString && name.indexOf('\0') < 0) {
                folders.add(
                        name.startsWith("~/")
                                ? Path.of(System.getProperty("user.home"), name.substring(2))
                                : origin.resolve(name));
            }
        }
        folders.addAll(searchPath);
        return folders;
    }

    private static Path locate(String name, String suffix, List<Path> folders, Span place) {
        List<String> components = List.of(name.split("/", -1));
        if (components.contains("..") || name.startsWith("/") || name.contains("\\") || name.contains("\0")) {
            throw new ProgramError(
                    "Module names must be relative, with '/' as separator and no '..' (" + name + ")", place);
        }
        String last = components.get(components.size() - 1);
        for (Path folder : folders) {
            for (String candidate : List.of(name, name + "/jq/main", name + "/" + last)) {
                Path file = folder.resolve(candidate + suffix);
                if (Files.isRegularFile(file)) {
                    return file;
                }
            }
        }
        throw new ProgramError("module not found: " + name, place);
    }

    private static Unit parse(Path file, Span place) {
        return Parser.parse(file.toString(), read(file, place));
    }

    private static Value data(Path file, boolean raw, Span place) {
        String text = read(file, place);
        try {
            return raw ? JsonString.of(text) : Json.parseAll(text.getBytes(StandardCharsets.UTF_8));
        } catch (JsonSyntaxException error) {
            throw new ProgramError("error loading data file " + file + ": " + error.getMessage(), place);
        }
    }

    private static String read(Path file, Span place) {
        try {
            return Files.readString(file);
        } catch (IOException error) {
            throw new ProgramError("could not read " + file + " as UTF-8 text", place);
        }
    }

    private JsonObject metadata(@Nullable Syntax syntax) {
        if (syntax == null) {
            return JsonObject.EMPTY;
        }
        Term term = Simplifier.simplify(new Resolver(this, new Globals(Set.of()), true).resolve(syntax, Scope.EMPTY));
        if (term.op != Op.LITERAL) {
            throw new ProgramError("Module metadata must be constant", syntax.span());
        } else if (term.literal() instanceof JsonObject object) {
            return object;
        }
        throw new ProgramError("Module metadata must be an object", syntax.span());
    }
}
