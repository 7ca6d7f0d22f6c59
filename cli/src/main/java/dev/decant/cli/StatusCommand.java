package dev.decant.cli;

import dev.decant.cli.StatusReport.Section;
import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.TableLocation;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.OutputOptions;
import dev.decant.project.Project;
import dev.decant.report.Reporter;
import dev.decant.warehouse.TableHistory;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = {
            "Show what is loaded, from where and when.",
            "With no TABLE, one row for each table. With one, its columns, versions, runs and inputs."
        },
        footer = {"  decant status", "  decant status trips --show runs -o json"})
final class StatusCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "TABLE", description = "The table to show in full.")
    @Nullable
    String table;

    @Option(names = "--show", paramLabel = "LIST", description = "Only the table's columns, versions, runs or inputs.")
    @Nullable
    Section section;

    @Mixin
    final TableLocator whereabouts = new TableLocator();

    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        if (table == null && section != null) {
            throw DecantException.usage("--show needs a table", "name one, as in decant status trips --show runs");
        }
        if (table == null && !whereabouts.to.isEmpty()) {
            throw DecantException.usage("--to needs a table", "name one, as in decant status trips --to ADDRESS");
        }
        Path folder = existingProjectFolder(console);
        if (table != null && section == null && outputOptions.format == null && outputOptions.file == null) {
            // Several lists do not make one CSV.
            outputOptions.format = OutputFormat.TABLE;
        }
        try (Output output = console.openOutput(outputOptions)) {
            if (table == null) {
                List<TableStatus> tables = all(folder, console, reporter);
                StatusReport.ofTables(tables).writeTo(output);
                if (tables.isEmpty()) {
                    reporter.note("Nothing is loaded in " + folder + " yet: decant load or decant run makes a table.");
                }
            } else {
                TableName name = TableName.parse(table).owner();
                Optional<Project> project = whereabouts.project(folder, console, Reporter.SILENT, reporter.secrets());
                StatusReport.write(one(name, project, folder, console, reporter).describedIn(project), section, output);
            }
            output.commit();
        }
        return 0;
    }

    private List<TableStatus> all(Path folder, Console console, TerminalReporter reporter) throws IOException {
        List<TableStatus> tables = new ArrayList<>();
        Optional<Project> project = whereabouts.project(folder, console, reporter, reporter.secrets());
        for (TableHistory history : Warehouse.at(folder).history()) {
            tables.add(TableStatus.of(
                    history,
                    project.isPresent()
                            && project.get().isOrphan(history.table().name())));
        }
        for (Map.Entry<TableName, List<TableLocation>> declared :
                TableLocator.declared(project, reporter).entrySet()) {
            for (TableLocation site : declared.getValue().stream()
                    .filter(site -> !site.isWarehouse())
                    .toList()) {
                try {
                    TableStatus.at(site, declared.getKey(), reporter.secrets()).ifPresent(tables::add);
                } catch (DecantException failure) {
                    reporter.warn(
                            failure.place(), declared.getKey() + " is left out: " + failure.reason(), failure.remedy());
                }
            }
        }
        return tables.stream().map(status -> status.describedIn(project)).toList();
    }

    private TableStatus one(
            TableName name, Optional<Project> project, Path folder, Console console, TerminalReporter reporter)
            throws IOException {
        TableLocation site = whereabouts.of(name, folder, console, reporter).get(0);
        if (site.isWarehouse()) {
            return TableStatus.of(
                    Warehouse.at(folder).history(name),
                    project.isPresent() && project.get().isOrphan(name));
        }
        return TableStatus.at(site, name, reporter.secrets())
                .orElseThrow(() -> DecantException.usage(
                        Place.of(site.label()), "there is no table " + name, "check its name, or load it"));
    }
}
