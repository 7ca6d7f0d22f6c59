package dev.decant.cli;

import dev.decant.cli.cat.CatFlow;
import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.Readers;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.output.RowWriter;
import dev.decant.report.Words;
import dev.decant.schema.Part;
import dev.decant.scratch.Scratch;
import dev.decant.source.SourceContext;
import dev.decant.stage.JqStage;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import dev.decant.typing.infer.ColumnOptions;
import dev.decant.unpack.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cat",
        description = {
            "Print or convert any file, archive or URL.",
            "A value leaves as it arrived, unless an option asks for its conversion."
        },
        footer = "  decant cat logs/*.log.gz --columns date,c-ip,cs-uri-stem --limit 20")
final class CatCommand extends Subcommand {
    @Parameters(paramLabel = "INPUT", description = "Files, folders, globs or URLs. Default: standard input.")
    List<String> arguments = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "Stop after this many rows.")
    long limit = Long.MAX_VALUE;

    @Mixin
    final OutputOptions outputOptions = new OutputOptions();

    @Mixin
    final InputOptions inputOptions = new InputOptions();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        if (limit < 0) {
            throw DecantException.usage("--limit cannot be negative", "give a number of rows");
        }
        try (Output output = console.openOutput(outputOptions)) {
            long rows = output.format().isBinary()
                    ? writeTyped(output, console, reporter)
                    : stream(output, console, reporter);
            output.commit();
            if (outputOptions.file != null) {
                reporter.summary(Words.count(rows, "row") + " written to " + outputOptions.file);
            }
        }
        return 0;
    }

    private long stream(Output output, Console console, TerminalReporter reporter) throws IOException {
        Map<String, String> vars = inputOptions.variables(console, reporter).bindings();
        CatFlow.Stages stages = new CatFlow.Stages(
                JqStage.of(inputOptions.jq(console), vars, reporter), new ColumnOptions(inputOptions.type), vars);
        try (Inputs inputs = inputOptions.open(arguments, SourceContext.Use.STREAM, console, reporter);
                RowWriter writer = RowWriter.to(output, inputOptions.read.maxColumns)) {
            return new CatFlow(stages, writer, limit, reporter)
                    .copy(inputs, new Readers(inputOptions.read, inputOptions.decode, reporter));
        }
    }

    /** Parquet and workbooks need each column's type, which only the whole input can settle. */
    private long writeTyped(Output output, Console console, TerminalReporter reporter) throws IOException {
        Stager stager = inputOptions.stager(console, reporter, reporter);
        try (Inputs inputs = inputOptions.open(arguments, SourceContext.Use.REVISIT, console, reporter);
                Scratch scratch = Scratch.create()) {
            Staged staged = stager.stage(inputs, StageRequest.into(scratch.folder()));
            if (staged.schema().columns().isEmpty()) {
                throw DecantException.badData(
                        Place.NOWHERE,
                        "the input is empty, so there are no columns to write",
                        "name them with --columns");
            }
            if (output.format() == OutputFormat.PARQUET && staged.parts().size() == 1 && limit >= staged.rows()) {
                output.adopt(staged.parts().get(0).file());
                return staged.rows();
            }
            String rows = staged.parts().isEmpty()
                    ? Sql.noRows(staged.schema())
                    : "FROM "
                            + Sql.readParquet(
                                    staged.parts().stream().map(Part::file).toList());
            try (DuckDb duck = DuckDb.open()) {
                return ResultWriter.write(
                        duck, limit < staged.rows() ? rows + " LIMIT " + limit : rows, output, reporter);
            }
        }
    }
}
