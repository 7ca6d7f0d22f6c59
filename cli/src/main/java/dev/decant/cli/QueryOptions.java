package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.EngineOptions;
import dev.decant.query.Query;
import dev.decant.query.QueryRunner;
import dev.decant.scratch.Scratch;
import dev.decant.warehouse.AsOf;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of a command that runs a query over the warehouse, files or standard input. */
final class QueryOptions {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "QUERY",
            description = "A query in DuckDB's SQL; $name is the value of a --var.")
    String text = "";

    @Parameters(
            index = "1..*",
            paramLabel = "INPUT",
            description = "Files, URLs or - for standard input, as the table 'input'; NAME=FILE is the table NAME.")
    List<String> inputs = new ArrayList<>();

    @Mixin
    final EngineOptions engine = new EngineOptions();

    @Mixin
    final InputOptions reading = new InputOptions();

    @Option(
            names = "--max-rejects",
            paramLabel = "COUNT|PERCENT",
            description = "Set up to this many bad rows aside in the table input__rejects instead of stopping.")
    String maxRejects = "0";

    @Option(
            names = "--as-of",
            paramLabel = "TIME|TABLE=VERSION",
            description = "Read the warehouse as it was at a time, such as '2025-03-01 14:30' in UTC, or a table as"
                    + " it was in a version. Repeat it for several tables.")
    List<String> asOf = new ArrayList<>();

    /** A query that opens with a comment is no option. */
    static List<String> protectQuery(List<String> arguments) {
        return arguments.stream()
                .map(argument -> argument.startsWith("--") && argument.matches("(?s)--[^=\n]*\n.*|--\\s.*")
                        ? " " + argument
                        : argument)
                .toList();
    }

    Query parse(Console console) {
        QueryHints.refuseFile(text, console.workingFolder());
        return Query.parse(text, Place.NOWHERE, engine);
    }

    /** Gives the query a project's warehouse and the INPUTs as tables. */
    <T> T answer(
            Query query,
            Path project,
            Map<String, String> variables,
            Console console,
            TerminalReporter reporter,
            QueryRunner.Reader<T> reader)
            throws IOException {
        Warehouse warehouse = warehouseFor(query, project, reporter);
        QueryInputs files = new QueryInputs(query.select(), this, warehouse, console, reporter);
        try (files;
                Scratch scratch = Scratch.create()) {
            List<StoredTable> staged = files.stage(scratch.folder());
            return new QueryRunner(warehouse, console.workingFolder(), variables, console.environment(), reporter)
                    .read(query, staged, files.views, reader);
        } catch (DecantException error) {
            throw QueryHints.explain(query, files.explain(error));
        }
    }

    /** A project's warehouse, now or as {@code --as-of} says. */
    Warehouse warehouseFor(Query query, Path project, TerminalReporter reporter) throws IOException {
        if (asOf.isEmpty()) {
            return Warehouse.at(project);
        }
        if (engine.isBigQuery()) {
            throw DecantException.usage(
                    "--as-of reads the warehouse's versions, and --engine bigquery does not",
                    "write FOR SYSTEM_TIME AS OF in the query");
        }
        AsOf moment = AsOf.parse(asOf, query.select().tables());
        Warehouse past = Warehouse.at(project).asOf(moment);
        for (TableName table : moment.versions().keySet()) {
            if (!query.select().mayRead(table) && !query.select().mayRead(table.rejects())) {
                reporter.warn(
                        Place.NOWHERE,
                        "the query does not read " + table + ", so --as-of changes nothing by its version",
                        "a model has versions of its own: name that, or give a time");
            }
        }
        return past;
    }
}
