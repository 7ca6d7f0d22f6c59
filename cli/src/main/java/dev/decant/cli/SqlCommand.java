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
        description = "Query the warehouse, files or standard input with SQL.",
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
        try (Output output = console.openOutput(outputOptions)) {
            long count = query.answer(
                    parsed,
                    existingProjectFolder(console),
                    variables,
                    console,
                    reporter,
                    (duck, rows) -> parsed.select().isExplain()
                            ? writePlans(duck, rows, output)
                            : typedRows
                                    ? TypedRows.write(duck, rows, output.stream())
                                    : ResultWriter.write(duck, rows, output, reporter));
            output.commit();
            reporter.summary(Words.count(count, parsed.select().isExplain() ? "plan" : "row")
                    + (outputOptions.file == null ? "" : " written to " + outputOptions.file));
            return 0;
        }
    }

    private static long writePlans(DuckDb duck, String explain, Output output) throws IOException {
        List<String> plans = duck.list(explain, plan -> plan.getString(2));
        output.stream().write(String.join("\n", plans).getBytes(StandardCharsets.UTF_8));
        return plans.size();
    }
}
