package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.load.TableLocation;
import dev.decant.report.Words;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "drop",
        description = "Remove a table, with its rejects, versions and record of inputs.",
        footer = "  decant drop trips")
final class DropCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "The table, as name or dataset.name.")
    String table = "";

    @Mixin
    final TableLocator whereabouts = new TableLocator();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        TableName name = TableName.parse(table);
        Path folder = existingProjectFolder(console);

        List<TableLocation> sites = whereabouts.of(name, folder, console, reporter);
        List<TableLocation> holding = new ArrayList<>();
        for (TableLocation site : sites) {
            if (sites.size() > 1 && site.destination().peek(name).exists()) {
                holding.add(site);
            }
        }
        // A refusal elsewhere comes before the warehouse's copy has gone.
        holding.sort(Comparator.comparing(TableLocation::isWarehouse));
        long freed = 0;
        for (TableLocation site : holding.isEmpty() ? sites.subList(0, 1) : holding) {
            long stored = bytesAt(site, name);
            site.destination().drop(name, reporter);
            freed += stored - bytesAt(site, name);
        }
        reporter.summary("Dropped " + name + (freed > 0 ? " and freed " + Words.size(freed) : ""));
        return 0;
    }

    /** Only the warehouse tells. */
    private static long bytesAt(TableLocation site, TableName table) throws IOException {
        return site.destination() instanceof Warehouse warehouse
                ? warehouse.diskUsage(List.of(table)).total()
                : 0;
    }
}
