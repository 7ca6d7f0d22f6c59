package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.load.LoadContext;
import dev.decant.load.Undo;
import dev.decant.report.Words;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        description = {
            "Bring back the version of a table before its last load.",
            "Its rejects and its record of inputs come back with it. A second undo goes further back."
        },
        footer = {"  decant undo orders", "  decant undo orders --to-version 4"})
final class UndoCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "The table, as name or dataset.name.")
    String table = "";

    @Option(names = "--to-version", paramLabel = "VERSION", description = "Bring back this kept version instead.")
    @Nullable
    Long version;

    @Mixin
    final TableLocator locator = new TableLocator();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        TableName name = TableName.parse(table);
        Path folder = existingProjectFolder(console);
        locator.requireOnlyInWarehouse(name, "undo", folder, console, reporter);
        Undo undo = Undo.commit(
                name,
                version,
                new LoadContext(folder, console.workingFolder(), console.environment(), console.in(), reporter));
        if (undo.isModel()) {
            reporter.note("The next run makes it anew, unless what it reads and its SQL are as they were then.");
        } else if (!undo.takenBack().isEmpty()) {
            reporter.note("Taken back: " + Words.list(undo.takenBack()) + ". Mend what was wrong before the next run.");
        }
        reporter.summary(name + ": back to version " + undo.restored().number() + ", with "
                + Words.count(undo.restored().rows(), "row"));
        return 0;
    }
}
