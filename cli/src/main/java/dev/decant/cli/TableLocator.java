package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.Job;
import dev.decant.load.LoadContext;
import dev.decant.load.TableLocation;
import dev.decant.options.TableOptions;
import dev.decant.options.TemplateOptions;
import dev.decant.project.InvalidProject;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.template.Variables;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Finds where tables live, for the commands that load nothing: at {@code --to}, else as the project says. */
final class TableLocator {
    @Option(
            names = "--to",
            paramLabel = "DESTINATION",
            description = "Where the table lives. Default: as decant.yaml says, else the warehouse.")
    List<String> to = new ArrayList<>();

    @Option(
            names = "--var",
            paramLabel = "NAME=VALUE",
            description = "Set a variable of decant.yaml, as for decant run.")
    Map<String, String> vars = new LinkedHashMap<>();

    /** One table's places. */
    List<TableLocation> of(TableName table, Path folder, Console console, TerminalReporter reporter)
            throws IOException {
        if (to.isEmpty()) {
            List<TableLocation> declared = project(folder, console, reporter, reporter.secrets())
                    .flatMap(project -> project.declarationOf(table).map(found -> project.sitesOf(found, reporter)))
                    .orElse(null);
            return declared == null
                    ? List.of(new TableLocation(TableLocation.WAREHOUSE, Warehouse.at(folder)))
                    : declared;
        }
        TableOptions options = new TableOptions();
        options.commit.to = to;
        Variables variables = Variables.of(new TemplateOptions(), Map.of(), console.environment(), reporter.secrets());
        return TableLocation.allOf(
                new Job(table, options, variables, false),
                new LoadContext(folder, console.workingFolder(), console.environment(), console.in(), reporter));
    }

    /** Refuses a command that needs a table's versions, if the table lives only elsewhere. Returns its places. */
    List<TableLocation> requireInWarehouse(
            TableName table, String command, Path folder, Console console, TerminalReporter reporter)
            throws IOException {
        List<TableLocation> places = of(table, folder, console, reporter);
        if (places.stream().noneMatch(TableLocation::isWarehouse)) {
            throw DecantException.usage(
                    Place.of(table.toString()),
                    "it lives at " + places.get(0).label() + ", and " + command + " works only in the warehouse",
                    command.equals("rename")
                            ? "load it under the new name, and drop the old one"
                            : "add warehouse to its 'to', and its later loads will keep versions there");
        }
        return places;
    }

    /** Refuses a command that would change a table in the warehouse, and leave its other copies as they are. */
    void requireOnlyInWarehouse(
            TableName table, String command, Path folder, Console console, TerminalReporter reporter)
            throws IOException {
        for (TableLocation place : requireInWarehouse(table, command, folder, console, reporter)) {
            if (!place.isWarehouse()) {
                throw DecantException.usage(
                        Place.of(table.toString()),
                        "it also lives at " + place.label() + ", which " + command + " cannot change",
                        "write --to warehouse to change only the warehouse's copy");
            }
        }
    }

    /** The places of the project's tables that name any. */
    static Map<TableName, List<TableLocation>> declared(Optional<Project> project, Reporter reporter) {
        Map<TableName, List<TableLocation>> sites = new LinkedHashMap<>();
        for (Table table : project.map(Project::tables).orElse(List.of())) {
            if (!table.options().commit.to.isEmpty()) {
                sites.put(table.name(), project.orElseThrow().sitesOf(table, reporter));
            }
        }
        return sites;
    }

    /** The folder's project, if it has one without mistakes. With {@code --var} it must, or the place would be wrong. */
    Optional<Project> project(Path folder, Console console, Reporter reporter, Secrets secrets) throws IOException {
        if (vars.isEmpty() && !Files.exists(folder.resolve(Project.FILE))) {
            return Optional.empty();
        }
        TemplateOptions flags = new TemplateOptions();
        flags.vars = vars;
        try {
            return Optional.of(Project.read(folder, flags, console.environment(), secrets));
        } catch (InvalidProject invalid) {
            if (!vars.isEmpty()) {
                throw invalid.mistakes().get(0);
            }
            reporter.warn(
                    Place.of(Project.FILE),
                    "it has mistakes, so only the warehouse counts",
                    "decant run --dry-run lists them");
            return Optional.empty();
        }
    }
}
