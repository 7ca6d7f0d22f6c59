package dev.decant.cli;

import dev.decant.destination.TableName;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "drop",
        description = "Remove a table, with its rejects and its record of inputs.",
        footer = "  decant drop trips")
final class DropCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "The table, as name or dataset.name.")
    String table = "";

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        TableName name = TableName.parse(table);
        Warehouse.at(existingProjectFolder(console)).drop(name, reporter);
        reporter.summary("Dropped " + name);
        return 0;
    }
}
