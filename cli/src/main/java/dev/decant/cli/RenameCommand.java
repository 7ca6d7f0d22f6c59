package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.load.History;
import dev.decant.project.Project;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "rename",
        description = {
            "Give a table another name.",
            "It keeps its rows, rejects, record of inputs, versions and history, so nothing is loaded again."
        },
        footer = "  decant rename trips bikes.trips")
final class RenameCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "OLD", description = "The table, as name or dataset.name.")
    String oldName = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "Its new name.")
    String newName = "";

    @Mixin
    final TableLocator locator = new TableLocator();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        TableName from = TableName.parse(oldName);
        TableName to = TableName.parse(newName);
        Path folder = existingProjectFolder(console);
        locator.requireOnlyInWarehouse(from, "rename", folder, console, reporter);
        locator.requireOnlyInWarehouse(to, "rename", folder, console, reporter);
        Warehouse warehouse = Warehouse.at(folder);
        warehouse.rename(
                History.isKeptOf(from, warehouse) ? Map.of(from, to, from.history(), to.history()) : Map.of(from, to),
                reporter);
        Optional<Project> project = locator.project(folder, console, Reporter.SILENT, reporter.secrets());
        List<String> outdated = project.map(Project::tables).orElse(List.of()).stream()
                .filter(table -> table.name().equals(from) || table.reads().contains(from))
                .map(table -> table.name().equals(from) ? "its declaration" : "the SQL of " + table.name())
                .toList();
        if (!outdated.isEmpty()) {
            reporter.warn(
                    Place.of(Project.FILE),
                    "the project still says " + from + ", in " + Words.list(outdated),
                    "write " + to + " there before the next run");
        }
        reporter.summary("Renamed " + from + " to " + to);
        return 0;
    }
}
