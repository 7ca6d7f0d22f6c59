package dev.decant.cli;

import dev.decant.cli.notebook.TypedRows;
import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.query.Query;
import dev.decant.query.QueryRunner;
import dev.decant.report.Words;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sql",
        description = {"Query the warehouse, files or standard input with SQL.", "With no QUERY, it opens a shell."},
        footer = {
            "  decant sql 'SELECT city, avg(rating) FROM shops GROUP BY city'",
            "  decant sql 'FROM input JOIN zones USING (zone)' trips.csv zones=zones.xlsx"
        })
final class SqlCommand extends Subcommand {
    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Mixin
    final QueryOptions query = new QueryOptions();

    @Option(names = "--typed-rows", hidden = true, description = "Write the result for the notebook's extension.")
    boolean typedRows;

    @Override
    List<String> prepare(List<String> arguments) {
        return QueryOptions.protectQuery(arguments);
    }

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        if (query.text.isEmpty() && query.inputs.isEmpty()) {
            openShell(console, reporter);
            return 0;
        }
        Query parsed = query.parse(console);
        Map<String, String> variables =
                query.reading.variables(console, reporter).bindings();
        if (typedRows) {
            if (parsed.select().isExplain() || outputOptions.file != null) {
                throw DecantException.usage(
                        "a notebook's cell gives only rows", "run decant sql in a terminal for this");
            }
            outputOptions.format = OutputFormat.JSONL;
        }
        write(
                parsed,
                console,
                reporter,
                writer -> query.answer(parsed, existingProjectFolder(console), variables, console, reporter, writer));
        return 0;
    }

    /** Runs a query, and gives its rows to the writer. */
    @FunctionalInterface
    interface Runner {
        long run(QueryRunner.Reader<Long> writer) throws IOException;
    }

    /** Writes a query's result as the options say, and returns its number of rows. */
    long write(Query parsed, Console console, TerminalReporter reporter, Runner runner) throws IOException {
        try (Output output = console.openOutput(outputOptions)) {
            long count = runner.run((duck, rows) -> parsed.select().isExplain()
                    ? writePlans(duck, rows, output)
                    : typedRows
                            ? TypedRows.write(duck, rows, output.stream())
                            : ResultWriter.write(duck, rows, output, reporter));
            output.commit();
            reporter.summary(Words.count(count, parsed.select().isExplain() ? "plan" : "row")
                    + (outputOptions.file == null ? "" : " written to " + outputOptions.file));
            return count;
        }
    }

    private void openShell(Console console, TerminalReporter reporter) throws IOException {
        if (!console.terminals().in() || !console.terminals().out()) {
            throw DecantException.usage(
                    "there is no query, and the shell needs a terminal", "write decant sql QUERY [INPUT...]");
        }
        if (outputOptions.file != null || !query.reading.source.from.isEmpty()) {
            throw DecantException.usage(
                    (outputOptions.file != null ? "--out" : "--from") + " is for one query, and the shell runs many",
                    "write decant sql QUERY [INPUT...]; in the shell, name a file as in FROM 'trips.csv'");
        }
        SqlShell.run(
                this,
                existingProjectFolder(console),
                query.reading.variables(console, reporter).bindings(),
                console);
    }

    private static long writePlans(DuckDb duck, String explain, Output output) throws IOException {
        List<String> plans = duck.list(explain, plan -> plan.getString(2));
        output.stream().write(String.join("\n", plans).getBytes(StandardCharsets.UTF_8));
        return plans.size();
    }
}
