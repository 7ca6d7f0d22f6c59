package dev.decant.cli;

import dev.decant.error.DecantException;
import dev.decant.format.Readers;
import dev.decant.options.DecodeOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.SourceOptions;
import dev.decant.options.TemplateOptions;
import dev.decant.options.UnpackOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.output.RowWriter;
import dev.decant.source.SourceContext;
import dev.decant.template.Variables;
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
            "Stream any input to any format.",
            "A value leaves as it arrived, unless an option asks for its conversion."
        },
        footer = "  decant cat logs/*.log.gz --columns date,c-ip,cs-uri-stem --limit 20")
final class CatCommand extends Subcommand {
    @Parameters(paramLabel = "INPUT", description = "Files, folders, globs or URLs (default: standard input).")
    List<String> arguments = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "Stop after this many rows.")
    long limit = Long.MAX_VALUE;

    @Mixin
    OutputOptions result = new OutputOptions();

    @Mixin
    SourceOptions source = new SourceOptions();

    @Mixin
    TemplateOptions templates = new TemplateOptions();

    @Mixin
    UnpackOptions unpack = new UnpackOptions();

    @Mixin
    DecodeOptions decode = new DecodeOptions();

    @Mixin
    ReadOptions read = new ReadOptions();

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        if (limit < 0) {
            throw DecantException.usage("--limit cannot be negative", "give a number of rows");
        }
        Variables variables = Variables.of(templates, Map.of(), console.environment(), reporter.secrets());
        int width = console.terminals().out() ? console.terminals().width() : 0;
        try (Output output = Output.open(result, console.workingFolder(), console.out(), width)) {
            SourceContext context = SourceContext.reading(
                    SourceContext.Use.STREAM,
                    console.workingFolder(),
                    variables,
                    console.environment(),
                    console.in(),
                    reporter);
            try (Inputs inputs = Inputs.of(arguments, source, unpack, context);
                    RowWriter writer = RowWriter.to(output, read.maxColumns)) {
                CatFlow flow = new CatFlow(writer, limit, reporter);
                flow.copy(inputs, new Readers(read, decode, reporter));
            }
            output.commit();
        }
        return 0;
    }
}
