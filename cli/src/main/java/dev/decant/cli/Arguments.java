package dev.decant.cli;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Binds a command line to a command, with picocli's complaints put as Decant's errors. */
final class Arguments {
    /** The last value of any other option wins, so that an alias can set a default. */
    private static final Set<String> SEEM_TO_ADD_UP = Set.of(
            "--links",
            "--lines",
            "--keep-lines",
            "--sheet",
            "--jq",
            "--jq-file",
            "--sql",
            "--sql-file",
            "--partition",
            "--out");

    static {
        // Picocli would look each of these up by reflection at every start.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
    }

    private Arguments() {}

    static void bind(Subcommand command, List<String> arguments) {
        bindOptions(command, command.prepare(arguments));
    }

    static void bindOptions(Object command, List<String> arguments) {
        if (!QuickBinder.bindAsInstalled(command, arguments)) {
            bindByAnnotations(command, arguments);
        }
    }

    static void bindByAnnotations(Object command, List<String> arguments) {
        CommandLine parser = new CommandLine(command)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true);
        try {
            refuseWhatWouldBeIgnored(parser.parseArgs(arguments.toArray(new String[0])));
        } catch (ParameterException complaint) {
            if (complaint.getCause() instanceof DecantException explained) {
                throw explained;
            }
            throw UsageErrors.explain(complaint, parser.getCommandSpec());
        }
    }

    private static void refuseWhatWouldBeIgnored(ParseResult parsed) {
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            String flag = option.longestName();
            if (!option.isMultiValue()
                    && SEEM_TO_ADD_UP.contains(flag)
                    && new HashSet<>(option.originalStringValues()).size() > 1) {
                throw DecantException.usage(
                        flag + " is given more than once, and takes one value", "join them, or keep one");
            }
            if (flag.equals("--header") && !option.<Boolean>getValue()) {
                throw DecantException.usage("--header cannot be false", "write --no-header if the first row is data");
            }
        }
    }

    /** A question to put before a remedy, or nothing if no known word is close. */
    static String suggest(String written, Collection<String> known) {
        return Spelling.closest(written, known)
                .map(word -> "did you mean " + word + "? ")
                .orElse("");
    }
}
