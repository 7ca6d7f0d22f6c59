package dev.decant.jq.compile;

import dev.decant.jq.builtin.Trait;
import dev.decant.jq.eval.Node;
import dev.decant.jq.syntax.Parser;
import dev.decant.jq.syntax.ProgramError;
import dev.decant.jq.syntax.Span;
import dev.decant.jq.syntax.Unit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes a program from its text to terms, from which each runner then gets nodes of its own. */
public final class Compiler {
    private static final String TOP_LEVEL = "<top-level>";

    private final Term program;
    private final Map<String, Variable> globals;
    private final Set<Trait> traits;
    private final boolean rewriting;

    /** Nodes for one thread, and the size of the frame they run in. Its first slots are for the {@link #globals}. */
    public record Executable(Node node, int slotCount) {}

    /**
     * Compiles a program, given the names of the variables that will be bound from outside.
     *
     * @throws ProgramError if the text, or a module that it imports, is at fault
     */
    public Compiler(String text, Set<String> variables, List<Path> modulePaths, boolean rewriting) {
        Span start = new Span(TOP_LEVEL, text, 0, 0);
        Modules modules = new Modules(modulePaths);
        Globals outside = new Globals(variables);
        Resolver resolver = new Resolver(modules, outside, rewriting);
        try {
            Unit unit = Parser.parse(TOP_LEVEL, text);
            Term term = modules.around(resolver.resolve(unit.body(), modules.link(unit, start)));
            this.program = rewriting ? Hoister.hoist(Simplifier.simplify(term)) : term;
        } catch (StackOverflowError error) {
            throw new ProgramError("the program is nested too deeply", start);
        }
        this.globals = outside.mentioned();
        this.traits = resolver.traits();
        this.rewriting = rewriting;
    }

    /** The names of the outside variables that the program mentions, in the order of their slots. */
    public List<String> globals() {
        return List.copyOf(globals.keySet());
    }

    /** Whether the program calls any builtin with this trait. */
    public boolean uses(Trait trait) {
        return traits.contains(trait);
    }

    public Executable emit() {
        Emitter emitter = new Emitter(List.copyOf(globals.values()), rewriting);
        Node node = emitter.emit(program);
        return new Executable(node, emitter.slotCount());
    }
}
