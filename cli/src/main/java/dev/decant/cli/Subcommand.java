package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.MemoryOptions;
import dev.decant.project.InvalidProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * A command whose arguments picocli binds. Its {@code @Command} gives a name, a description whose first line stands in
 * the list of commands, and an example as the footer.
 */
abstract class Subcommand {
    @Option(names = "-C", paramLabel = "DIR", description = "The project folder. Default: the current one.")
    String project = "";

    @Mixin
    final MemoryOptions memory = new MemoryOptions();

    @Option(
            names = {"-h", "--help", Help.ALL},
            usageHelp = true,
            description = "Show the help, or the help with every option.")
    boolean help;

    /** Does the work and returns the exit code. Failures are thrown, for {@link Main} to render. */
    abstract int run(Console console, TerminalReporter reporter) throws IOException, InvalidProject;

    /** Lets a command protect arguments that picocli would misread. */
    List<String> prepare(List<String> arguments) {
        return arguments;
    }

    /** The absolute folder that holds {@code decant.yaml}, the warehouse and Decant's state. */
    final Path projectFolder(Console console) {
        return console.workingFolder().resolve(project).normalize();
    }

    /** As {@link #projectFolder}, for commands that would not create it. */
    final Path existingProjectFolder(Console console) {
        Path folder = projectFolder(console);
        if (!Files.isDirectory(folder)) {
            throw DecantException.usage(Place.of(project), "there is no such folder", "give -C a project's folder");
        }
        return folder;
    }
}
