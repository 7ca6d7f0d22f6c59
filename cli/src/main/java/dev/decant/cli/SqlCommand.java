package dev.decant.cli;

import dev.decant.error.Place;
import dev.decant.options.EngineOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.query.Answers;
import dev.decant.query.Query;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Query the warehouse, files or standard input with SQL.",
        footer = {
            "  decant sql 'SELECT city, avg(rating) FROM shops GROUP BY city'",
            "  decant sql 'FROM input JOIN zones USING (zone)' trips.csv zones=zones.xlsx"
        })
final class SqlCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "QUERY",
            description = "A query in DuckDB's SQL; $name is the value of a --var.")
    String query = "";

    @Parameters(
            index = "1..*",
            paramLabel = "INPUT",
            description = "Files, URLs or - for standard input, as the table 'input'; NAME=FILE is the table NAME.")
    List<String> inputs = new ArrayList<>();

    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Mixin
    final EngineOptions engine = new EngineOptions();

    @Mixin
    final InputOptions inputOptions = new InputOptions();

    @Option(
            names = "--max-rejects",
            paramLabel = "COUNT|PERCENT",
            description = "Set up to this many bad rows aside in the table input__rejects instead of stopping.")
    String maxRejects = "0";

    /** A query that opens with a comment is no option. */
    @Override
    List<String> prepare(List<String> arguments) {
        return arguments.stream()
                .map(argument -> argument.startsWith("--") && argument.matches("(?s)--[^=\n]*\n.*|--\\s.*")
                        ? " " + argument
                        : argument)
                .toList();
    }

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        Query parsed = Query.parse(query, Place.NOWHERE, engine);
        Answers answers = new Answers(
                Warehouse.at(existingProjectFolder(console)),
                inputOptions.variables(console, reporter).bindings(),
                console.environment(),
                reporter);
        try (Output output = console.openOutput(outputOptions)) {
            if (parsed.select().isExplain()) {
                List<String> plans =
                        answers.read(parsed, List.of(), (duck, rows) -> duck.list(rows, plan -> plan.getString(2)));
                output.stream().write(String.join("\n", plans).getBytes(StandardCharsets.UTF_8));
                output.commit();
                return 0;
            }
            long count =
                    answers.read(parsed, List.of(), (duck, rows) -> ResultWriter.write(duck, rows, output, reporter));
            output.commit();
            reporter.summary(TerminalReporter.count(count, "row")
                    + (outputOptions.file == null ? "" : " written to " + outputOptions.file));
            return 0;
        }
    }
}
