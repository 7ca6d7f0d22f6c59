package dev.decant.cli;

import dev.decant.cli.jq.JqInvocation;
import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.StandardOutput;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.memory.MemoryBound;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the command, runs it, and turns its outcome into a message and an exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        Console console = Console.ofProcess();
        Optional<MemoryBound> bound = MemoryBound.given();
        if (bound.isPresent()) {
            new MemoryWatch(bound.get(), console).start();
        }
        System.exit(EnginePreloader.run(List.of(arguments), console));
    }

    static int run(List<String> arguments, Console console) {
        TerminalReporter reporter = new TerminalReporter(console);
        StandardOutput out = new StandardOutput(console, reporter);
        try {
            return dispatch(arguments, console.withOut(out), reporter);
        } catch (IOException | RuntimeException | Error thrown) {
            if (out.readerLeft()) {
                return 0;
            }
            DecantException error = Failures.explain(thrown);
            reporter.error(error);
            reporter.trace(thrown);
            // In jq, 1 and 4 are answers to -e rather than failures.
            return arguments.indexOf("jq") == commandPosition(arguments)
                    ? JqInvocation.exitCodeFor(error)
                    : error.failure().exitCode();
        } finally {
            reporter.endProgress();
        }
    }

    private static int dispatch(List<String> arguments, Console console, TerminalReporter reporter) throws IOException {
        int position = commandPosition(arguments);
        if (position >= arguments.size()) {
            return Commands.runWithoutCommand(console);
        }
        String name = arguments.get(position);
        List<String> rest = arguments.subList(position + 1, arguments.size());
        if (name.equals("jq")) {
            return JqCommand.run(rest, console, reporter);
        }
        List<String> withProject = new ArrayList<>(arguments);
        withProject.remove(position);
        return switch (name) {
            case "--version", "-V", "-v", "version" -> Commands.printVersion(console);
            case "--help", "-h" -> Commands.printOverview(console);
            case "help" ->
                rest.isEmpty()
                        ? Commands.printOverview(console)
                        : dispatch(
                                Stream.concat(rest.stream(), Stream.of("--help"))
                                        .toList(),
                                console,
                                reporter);
            default -> Commands.run(name, withProject, console, reporter);
        };
    }

    static int commandPosition(List<String> arguments) {
        int position = 0;
        while (position < arguments.size() && arguments.get(position).startsWith("-C")) {
            position += arguments.get(position).equals("-C") ? 2 : 1;
        }
        return position;
    }
}
