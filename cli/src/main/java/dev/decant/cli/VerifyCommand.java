package dev.decant.cli;

import static java.util.stream.Collectors.toSet;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.load.Job;
import dev.decant.load.LoadContext;
import dev.decant.load.TableLocation;
import dev.decant.load.Verifier;
import dev.decant.load.Verifier.Verdict;
import dev.decant.load.verify.Differences;
import dev.decant.options.TableOptions;
import dev.decant.options.TemplateOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.project.InvalidProject;
import dev.decant.project.Project;
import dev.decant.project.Table;
import dev.decant.report.Words;
import dev.decant.template.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = {
            "Read a table's source again, and compare the table with it.",
            "It changes no table, and exits with 1 if rows are missing, extra or different. A table that is not in decant.yaml takes the inputs and options of decant load."
        },
        footer = {"  decant verify orders", "  decant verify shops shops.json --mode merge --key id"})
final class VerifyCommand extends Subcommand {
    private static final int MOST_SHOWN = 100_000;

    @Parameters(index = "0", paramLabel = "TABLE", description = "The table, as name, dataset.name or 'dataset.*'.")
    String table = "";

    @Parameters(
            index = "1..*",
            paramLabel = "INPUT",
            description =
                    "The source. Default: as decant.yaml says, else the files and URLs that the table was loaded from.")
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--show",
            paramLabel = "COUNT",
            description = "The most rows to list of each kind of difference. Default: 20.")
    int show = 20;

    @Mixin
    final TableOptions options = new TableOptions();

    @Mixin
    final TemplateOptions template = new TemplateOptions();

    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        if (show < 0 || show > MOST_SHOWN) {
            throw DecantException.usage("--show cannot be " + show, "give from 0 to " + MOST_SHOWN);
        }
        options.source.from.addAll(0, inputs);
        List<Verdict> verdicts = verify(TableName.parseTarget(table), console, reporter);
        reporter.endProgress();
        Listing listing = Listing.of("table", "destination", "difference", "key", "column", "source", "stored");
        for (Verdict verdict : verdicts) {
            for (Differences.Example one : verdict.differences().examples()) {
                listing.add(
                        verdict.table(),
                        verdict.destination(),
                        one.kind(),
                        one.key(),
                        one.column(),
                        one.source(),
                        one.table());
            }
        }
        if (!listing.rows().isEmpty() || outputOptions.format != null || outputOptions.file != null) {
            try (Output output = console.openOutput(outputOptions)) {
                listing.writeTo(output);
                output.commit();
            }
        }
        verdicts.forEach(verdict -> console.err().println(sentenceOf(verdict)));
        return verdicts.stream().allMatch(verdict -> verdict.differences().isNone()) ? 0 : Failure.BAD_DATA.exitCode();
    }

    private List<Verdict> verify(TableName name, Console console, TerminalReporter reporter)
            throws IOException, InvalidProject {
        Path folder = existingProjectFolder(console);
        boolean namesSource = !options.source.from.isEmpty() || options.isModel();
        if (!namesSource && Files.exists(folder.resolve(Project.FILE))) {
            Project declared = Project.read(folder, template, console.environment(), reporter.secrets());
            Optional<Table> found = declared.tables().stream()
                    .filter(one -> one.name().equals(name) || one.name().covers(name))
                    .min(Comparator.comparing(one -> one.name().isWildcard()));
            if (found.isPresent()) {
                Table own = found.get();
                TableOptions chosen = own.options().copy();
                chosen.commit.to = options.commit.to.isEmpty() ? chosen.commit.to : options.commit.to;
                return new Verifier(
                                new LoadContext(folder, folder, console.environment(), console.in(), reporter), show)
                        .verify(
                                new Job(own.name(), chosen, declared.variablesOf(own), false),
                                declared.tables().stream().map(Table::name).collect(toSet()),
                                name);
            }
        }
        Variables variables = Variables.of(template, Map.of(), console.environment(), reporter.secrets())
                .todayIn(options.trigger.zone());
        Verifier verifier = new Verifier(
                new LoadContext(folder, console.workingFolder(), console.environment(), console.in(), reporter), show);
        Job job = new Job(name, options, variables, false);
        if (!namesSource) {
            options.source.from.addAll(verifier.recordedInputs(job));
        }
        return verifier.verify(job, Set.of(), name);
    }

    private static String sentenceOf(Verdict verdict) {
        Differences found = verdict.differences();
        String subject = verdict.table()
                + (verdict.destination().equals(TableLocation.WAREHOUSE) ? "" : " at " + verdict.destination());
        String source = "the source's " + Words.count(found.sourceRows(), "row");
        return found.isNone()
                ? subject + ": matches " + source
                : String.format(
                        Locale.ROOT,
                        "%s: differs from %s: %,d missing, %,d extra, %,d different",
                        subject,
                        source,
                        found.missing(),
                        found.extra(),
                        found.different());
    }
}
