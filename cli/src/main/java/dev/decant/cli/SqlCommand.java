package dev.decant.cli;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duck.DuckDb;
import dev.decant.error.Place;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.query.Select;
import dev.decant.query.Views;
import dev.decant.warehouse.Snapshot;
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
        Select select = Select.parse(query, Place.NOWHERE);
        Warehouse warehouse = Warehouse.at(existingProjectFolder(console));
        try (Output output = console.openOutput(outputOptions);
                DuckDb duck = DuckDb.openForQueries();
                Snapshot snapshot = select.readsBeyond(java.util.Set.of()) ? warehouse.snapshot() : null) {
            List<StoredTable> stored = snapshot == null ? List.of() : snapshot.tables();
            Views.create(
                    duck,
                    stored.stream()
                            .filter(table -> select.mayRead(table.name()))
                            .toList());
            List<TableName> known =
                    new ArrayList<>(stored.stream().map(StoredTable::name).toList());
            // INPUTS
            String bound =
                    select.bind(duck, inputOptions.variables(console, reporter).bindings(), known);
            if (select.isExplain()) {
                String plans = String.join("\n", duck.list(bound, plan -> plan.getString(2)));
                output.stream().write(plans.getBytes(StandardCharsets.UTF_8));
                output.commit();
                return 0;
            }
            long rows = ResultWriter.write(duck, bound, output, reporter);
            output.commit();
            reporter.summary(TerminalReporter.count(rows, "row")
                    + (outputOptions.file == null ? "" : " written to " + outputOptions.file));
            return 0;
        }
    }
}
