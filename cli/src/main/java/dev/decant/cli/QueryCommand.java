package dev.decant.cli;

import dev.decant.options.EngineOptions;
import dev.decant.query.Answers;
import dev.decant.query.Query;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that runs a query over the warehouse, files or standard input. */
abstract class QueryCommand extends Subcommand {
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

    final <T> T answer(
            Query parsed,
            Map<String, String> variables,
            Console console,
            TerminalReporter reporter,
            Answers.Reader<T> reader)
            throws IOException {
        Warehouse warehouse = Warehouse.at(existingProjectFolder(console));
        return new Answers(warehouse, variables, console.environment(), reporter).read(parsed, List.of(), reader);
    }
}
