package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.project.InvalidProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The list of commands. Only the one that is asked for is built, since building them all would slow every start. */
final class Commands {
    static final List<String> NAMES = List.of(
            "load",
            "run",
            "sql",
            "chart",
            "cat",
            "inspect",
            "status",
            "check",
            "diff",
            "undo",
            "verify",
            "serve",
            "notebook",
            "cloud",
            "rename",
            "drop",
            "clean",
            "init");

    private Commands() {}

    static Subcommand create(String name) {
        try {
            String type = "dev.decant.cli." + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
            return Class.forName(type)
                    .asSubclass(Subcommand.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    static Subcommand bind(String name, List<String> arguments, Console console) {
        if (!NAMES.contains(name)) {
            List<String> known =
                    Stream.concat(NAMES.stream(), Stream.of("jq", "help")).toList();
            throw UsageErrors.unknownCommand(name, known, console.workingFolder());
        }
        List<String> rest = new ArrayList<>(arguments);
        int next = Main.commandPosition(arguments);
        boolean isNested = name.equals("cloud") && next < rest.size() && CloudCommand.NAMES.contains(rest.get(next));
        Subcommand command = create(isNested ? rest.remove(next) : name);
        Arguments.bind(command, rest);
        return command;
    }

    static int run(String name, List<String> arguments, Console console, TerminalReporter reporter) throws IOException {
        Subcommand command = bind(name, arguments, console);
        if (command.help) {
            int width = Math.max(80, Math.min(120, console.terminals().width()));
            Help help = new Help(CommandSpec.forAnnotatedObject(command));
            return print(help.text(width, arguments.contains(Help.ALL)), console);
        }
        try {
            return command.run(console, reporter);
        } catch (InvalidProject invalid) {
            invalid.mistakes().forEach(reporter::error);
            return Failure.USAGE.exitCode();
        } catch (DecantException error) {
            throw MissingFile.explain(error, console.workingFolder(), command.projectFolder(console));
        }
    }

    static int runWithoutCommand(Console console) {
        console.err().print(overview());
        return Failure.USAGE.exitCode();
    }

    static int printOverview(Console console) throws IOException {
        return print(overview(), console);
    }

    static int printVersion(Console console) throws IOException {
        return print("decant " + CommandSpecs.version() + "\n", console);
    }

    private static String overview() {
        StringBuilder commands = new StringBuilder();
        for (String name : NAMES) {
            CommandLine.Command about = create(name).getClass().getAnnotation(CommandLine.Command.class);
            commands.append(String.format(Locale.ROOT, "  %-10s%s\n", name, about.description()[0]));
        }
        return """
                Usage: decant [-C DIR] COMMAND [OPTIONS]
                %s

                Commands:
                %s  jq        %s

                Options:
                  -C DIR      The project folder (default: the current one).
                  --version   Show the version.
                  -h, --help  Show this help, or after a command, that command's.

                Try a project:
                  decant init bicimad
                  decant run

                Or your own files:
                  decant load trips 'trips-*.csv.gz'
                  decant sql 'SELECT count(*) FROM trips'
                """.formatted(CommandSpecs.SUMMARY, commands, JqCommand.SUMMARY);
    }

    private static int print(String text, Console console) throws IOException {
        console.out().write(text.getBytes(StandardCharsets.UTF_8));
        return 0;
    }
}
