package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.load.CheckResult;
import dev.decant.load.Checks;
import dev.decant.load.Job;
import dev.decant.load.LoadContext;
import dev.decant.load.StoredChecks;
import dev.decant.load.TableLocation;
import dev.decant.options.TemplateOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.project.CheckJobs;
import dev.decant.project.InvalidProject;
import dev.decant.project.Outline;
import dev.decant.project.Project;
import dev.decant.project.TableResult;
import dev.decant.report.Words;
import dev.decant.source.http.WebSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = {
            "Run the checks on the tables as they are, and load nothing.",
            "It lists each check with the number of rows that break it, and exits with 1 if any does."
        },
        footer = {"  decant check", "  decant check orders --checks unique=id"})
final class CheckCommand extends Subcommand {
    @Parameters(
            paramLabel = "TABLE",
            description = "Only these tables. TABLE+ adds all that depend on it. Default: all.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--checks",
            paramLabel = "KIND=RULE",
            description = "Run these checks, written as for decant load, in place of those of decant.yaml.")
    List<String> checks = new ArrayList<>();

    @Mixin
    final TemplateOptions template = new TemplateOptions();

    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        if (tables.isEmpty() && !checks.isEmpty()) {
            throw DecantException.usage(
                    "--checks needs a table", "name one, as in decant check orders --checks unique=id");
        }
        Checks.parse(checks);
        Path folder = existingProjectFolder(console);
        Project project = checks.isEmpty() || Outline.existsIn(folder)
                ? Project.read(folder, template, console.environment(), reporter.secrets())
                : Project.empty(folder, template, console.environment(), reporter.secrets());
        LoadContext context = project.loadContext(reporter, new WebSession());
        Listing listing = Listing.of("table", "check", "result", "failing_rows", "to");
        List<DecantException> errors = new ArrayList<>();
        boolean isLocal = true;
        try (Output output = console.openOutput(outputOptions)) {
            for (Job job : CheckJobs.of(project, tables, checks, reporter)) {
                for (TableLocation location : TableLocation.allOf(job, context)) {
                    isLocal &= location.isWarehouse();
                    check(job, location, context, listing, errors);
                }
            }
            (isLocal ? listing.without("to") : listing).writeTo(output);
            output.commit();
        }
        if (errors.isEmpty()) {
            reporter.summary(
                    listing.rows().isEmpty()
                            ? "Found no checks in " + Project.FILE
                            : "Passed " + Words.count(listing.rows().size(), "check"));
            return 0;
        }
        errors.forEach(reporter::error);
        return errors.get(0).failure().exitCode();
    }

    /** A table that cannot be checked holds no other back. */
    private static void check(
            Job job, TableLocation location, LoadContext context, Listing listing, List<DecantException> errors) {
        TableName table = job.table();
        String place = job.variables().secrets().redact(location.label());
        try {
            for (CheckResult result : StoredChecks.run(job, location, context)) {
                listing.add(table, result.check(), result.hasFailed() ? "failed" : "passed", result.failures(), place);
                if (result.hasFailed()) {
                    errors.add(DecantException.badData(
                            Place.of(table.toString()), result.sentence(), "correct the data, or change the check"));
                }
            }
        } catch (IOException | DecantException failure) {
            job.options().commit.checks.forEach(check -> listing.add(table, check, "not run", null, place));
            errors.add(new TableResult.Failed(table, Failures.explain(failure)).namingTable());
        }
    }
}
