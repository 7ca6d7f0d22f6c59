package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.source.transfer.RawCache;
import dev.decant.warehouse.DiskUsage;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "clean",
        description = {
            "Free the space of cached downloads, and of files that no table uses.",
            "Tables keep their rows and their record of inputs, so nothing is loaded twice afterwards."
        },
        footer = {"  decant clean", "  decant clean --versions orders"})
final class CleanCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "With --versions, only those of these tables.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--versions", description = "Also delete the earlier versions of tables, for good.")
    boolean versions;

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        if (!tables.isEmpty() && !versions) {
            throw DecantException.usage(
                    "clean takes a table only with --versions",
                    "add it to delete the table's earlier versions; decant drop removes the table");
        }
        Path folder = existingProjectFolder(console);
        Warehouse warehouse = Warehouse.at(folder);
        List<TableName> named = new ArrayList<>();
        for (String table : tables) {
            named.add(warehouse.history(TableName.parse(table)).table().name());
        }
        Collection<TableName> all = warehouse.tablesOnDisk();
        long stored = warehouse.diskUsage(all).total();
        int deleted = versions ? deleteVersions(warehouse, named, reporter) : 0;
        List<TableName> busy = warehouse.tidy();
        DiskUsage left = warehouse.diskUsage(all);
        String freed = Words.size(Math.max(0, stored - left.total())) + " of "
                + (versions ? Words.count(deleted, "earlier version") : "unused files");
        if (named.isEmpty() && busy.isEmpty()) {
            freed = Words.size(RawCache.clear(folder)) + " of downloads and " + freed;
        } else if (named.isEmpty()) {
            reporter.warn(
                    Place.NOWHERE,
                    "the downloads are kept, since a run is loading " + busy.get(0),
                    "clean again when it has ended");
        }
        if (versions && busy.isEmpty() && left.unused() > 0) {
            reporter.warn(
                    Place.NOWHERE,
                    "the files of deleted versions stay while a query may be reading them",
                    "clean again when it has ended");
        } else if (!versions && left.earlier() > 0) {
            reporter.note("Earlier versions take " + Words.size(left.earlier()) + ": --versions deletes them.");
        }
        reporter.summary("Freed " + freed);
        return 0;
    }

    /** Of all tables, if none is named. */
    private static int deleteVersions(Warehouse warehouse, List<TableName> named, Reporter reporter)
            throws IOException {
        int deleted = 0;
        for (TableHistory history : warehouse.history()) {
            if (named.isEmpty() || named.contains(history.table().name())) {
                deleted += warehouse.deleteEarlierVersions(history.table().name(), reporter);
            }
        }
        return deleted;
    }
}
