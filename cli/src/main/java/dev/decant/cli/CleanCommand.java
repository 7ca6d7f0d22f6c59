package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Words;
import dev.decant.source.transfer.RawCache;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
        long stored = warehouse.storedBytes();
        int deleted = versions ? deleteVersions(warehouse, reporter) : 0;
        List<TableName> busy = warehouse.tidy();
        long files = Math.max(0, stored - warehouse.storedBytes());
        long downloads = busy.isEmpty() && tables.isEmpty() ? RawCache.clear(folder) : 0;
        if (!busy.isEmpty() && tables.isEmpty()) {
            reporter.warn(
                    Place.NOWHERE,
                    "the downloads are kept, since a run is loading " + busy.get(0),
                    "clean again when it has ended");
        }
        long earlier = versions ? 0 : warehouse.bytesOfEarlierVersions();
        if (earlier > 0) {
            reporter.note("Earlier versions take " + Words.size(earlier) + ": --versions deletes them.");
        }
        reporter.summary("Freed " + Words.size(downloads) + " of downloads and " + Words.size(files) + " of "
                + (versions ? Words.count(deleted, "earlier version") : "unused files"));
        return 0;
    }

    private int deleteVersions(Warehouse warehouse, TerminalReporter reporter) throws IOException {
        List<TableName> names = new ArrayList<>();
        for (String table : tables) {
            names.add(warehouse.history(TableName.parse(table)).table().name());
        }
        if (tables.isEmpty()) {
            warehouse.history().forEach(history -> names.add(history.table().name()));
        }
        int deleted = 0;
        for (TableName name : names) {
            deleted += warehouse.deleteEarlierVersions(name, reporter);
        }
        if (deleted > 0 && warehouse.hasUnusedParts(names)) {
            reporter.warn(
                    Place.NOWHERE,
                    "the files of the deleted versions stay while a query may be reading them",
                    "clean again when it has ended");
        }
        return deleted;
    }
}
