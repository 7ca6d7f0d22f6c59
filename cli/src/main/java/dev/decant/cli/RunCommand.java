package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.options.TemplateOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.project.InvalidProject;
import dev.decant.project.Project;
import dev.decant.project.ProjectRun;
import dev.decant.project.TableResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = {
            "Bring the tables of decant.yaml up to date.",
            "It is safe to repeat. A table that fails stops only those that depend on it."
        },
        footer = {"  decant run", "  decant run 'orders+'", "  decant run orders --date 2024-01-01..today --dry-run"})
final class RunCommand extends Subcommand {
    @Parameters(
            paramLabel = "TABLE",
            description =
                    "Only these tables, after those that they read. TABLE+ adds all that depend on it. Default: all.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--dry-run",
            description = "List what would be fetched, loaded or rebuilt, and why. Change nothing.")
    boolean dryRun;

    @Option(names = "--rebuild", description = "Load the named tables afresh, from the inputs that are now at hand.")
    boolean rebuild;

    @Mixin
    final TemplateOptions template = new TemplateOptions();

    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        if (!dryRun && (outputOptions.format != null || outputOptions.file != null)) {
            throw DecantException.usage(
                    "only --dry-run has a result to write", "for what a run did, see decant status -o json");
        }
        Project declared =
                Project.read(existingProjectFolder(console), template, console.environment(), reporter.secrets());

        declared.charts()
                .mistakes()
                .forEach(mistake -> reporter.warn(mistake.place(), mistake.reason(), mistake.remedy()));
        List<TableName> named = declared.named(tables);
        ProjectRun run = new ProjectRun(
                declared, declared.inRunOrder(named), rebuild ? declared.toRebuild(tables) : Set.of(), reporter);
        RunReport report = new RunReport(projectFolder(console), console, reporter);
        if (dryRun) {
            try (Output output = console.openOutput(outputOptions)) {
                report.plans(run.preview(report::show)).writeTo(output);
                output.commit();
            }
            return report.end();
        }
        List<TableResult> results = run.load(report::show);
        report.showAnswers(declared, results);
        return report.end();
    }
}
