package dev.decant.api;

import dev.decant.error.DecantException;
import dev.decant.options.TableOptions;
import dev.decant.options.TemplateOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The inputs and options of a load, spelled as on the command line. */
final class LoadArguments {
    @Parameters
    List<String> inputs = new ArrayList<>();

    @Mixin
    final TableOptions options = new TableOptions();

    @Mixin
    final TemplateOptions template = new TemplateOptions();

    @Option(names = "--rebuild")
    boolean rebuild;

    static LoadArguments parse(String... words) {
        LoadArguments arguments = new LoadArguments();
        try {
            new CommandLine(arguments)
                    .setExpandAtFiles(false)
                    .setOverwrittenOptionsAllowed(true)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .parseArgs(words);
        } catch (ParameterException complaint) {
            throw complaint.getCause() instanceof DecantException explained
                    ? explained
                    : DecantException.usage(String.valueOf(complaint.getMessage()), "see decant load --help-all");
        }
        List<String> from = arguments.options.source.from;
        from.addAll(0, arguments.inputs);
        // An empty standard input would pass for a table with no rows.
        if (from.contains("-") || (from.isEmpty() && !arguments.options.isModel())) {
            throw DecantException.usage("there is nothing to load", "name files or URLs, or give --sql");
        }
        if (arguments.options.trigger.isAutomatic()) {
            throw DecantException.usage("a load runs once, so it takes no --schedule or --watch", "use decant serve");
        }
        return arguments;
    }
}
