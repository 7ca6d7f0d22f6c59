package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.load.Step;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.project.Project;
import dev.decant.project.TableResult;
import dev.decant.report.Secrets;
import dev.decant.report.Words;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What {@code decant run} tells its user: a line for each table as it ends, and then the sum. */
final class RunReport {
    private static final int MOST_ROWS_SHOWN = 12;

    private final Path folder;
    private final Console console;
    private final TerminalReporter reporter;
    private final List<TableResult.Failed> failed = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private int updated;
    private int unchanged;

    RunReport(Path folder, Console console, TerminalReporter reporter) {
        this.folder = folder;
        this.console = console;
        this.reporter = reporter;
    }

    void show(TableResult result) {
        if (result instanceof TableResult.Done done) {
            reporter.note(done.outcome().sentence());
            if (done.outcome().changed()) {
                updated++;
            } else {
                unchanged++;
            }
        } else if (result instanceof TableResult.Failed failure) {
            failed.add(failure);
            DecantException explained = MissingFile.explain(failure.error(), folder, folder);
            reporter.error(new TableResult.Failed(failure.table(), explained).namingTable());
            reporter.trace(failure.error());
        } else if (result instanceof TableResult.Skipped) {
            skipped.add(result.table().toString());
        }
    }

    /** A row for each step of a dry run, and one for each table that has none. */
    Listing plans(List<TableResult> results) {
        Secrets secrets = reporter.secrets();
        Listing listing = Listing.of("table", "action", "input", "reason");
        for (TableResult result : results) {
            TableName table = result.table();
            if (result instanceof TableResult.Planned plan) {
                for (Step step : plan.steps()) {
                    String input = step.input().isEmpty() ? null : secrets.redact(step.input());
                    listing.add(table, step.action(), input, secrets.redact(step.reason()));
                }
                if (plan.steps().isEmpty()) {
                    listing.add(table, "none", null, "up to date");
                }
            } else if (result instanceof TableResult.Skipped skip) {
                listing.add(table, "skip", null, skip.failed() + " would fail");
            } else if (result instanceof TableResult.Failed failure) {
                listing.add(table, "fail", null, secrets.redact(failure.error().reason()));
            }
        }
        return listing;
    }

    /** On a terminal, shows the small models that have just changed and that no other table reads. */
    void showAnswers(Project project, List<TableResult> results) throws IOException {
        List<TableName> answers = results.stream()
                .filter(result -> result instanceof TableResult.Done done
                        && done.outcome().changed()
                        && done.outcome().tableRows() <= MOST_ROWS_SHOWN)
                .map(TableResult::table)
                .filter(project::isAnswer)
                .toList();
        if (!console.terminals().out() || !failed.isEmpty() || answers.isEmpty()) {
            return;
        }
        try (Snapshot snapshot = Warehouse.at(folder).snapshot();
                DuckDb duck = DuckDb.openForQueries()) {
            for (StoredTable table : answers.stream()
                    .flatMap(name -> snapshot.table(name).stream())
                    .toList()) {
                try (Output output = console.openOutput(new OutputOptions())) {
                    output.stream().write(("\n" + table.name() + "\n").getBytes(UTF_8));
                    ResultWriter.write(duck, "FROM " + Sql.readParquet(table.files()), output, reporter);
                    output.commit();
                }
            }
        }
        reporter.note("");
    }

    /** Sums up, and returns the exit code: that of the first failure. */
    int end() {
        if (failed.isEmpty()) {
            if (updated + unchanged > 0) {
                String rest = unchanged == 0 ? "" : ", and found " + unchanged + " up to date,";
                reporter.summary(
                        updated == 0 ? "Found nothing new" : "Updated " + Words.count(updated, "table") + rest);
            }
            return 0;
        }
        Failure first = failed.get(0).error().failure();
        if (!skipped.isEmpty()) {
            StringJoiner names = new StringJoiner(", ");
            failed.forEach(failure -> names.add(failure.table().toString()));
            reporter.error(new DecantException(
                    first,
                    Place.NOWHERE,
                    names + " failed, so these were not run: " + String.join(", ", skipped),
                    "",
                    null));
        }
        return first.exitCode();
    }
}
