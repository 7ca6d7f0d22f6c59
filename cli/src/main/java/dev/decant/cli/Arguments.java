package dev.decant.cli;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import java.util.Collection;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Binds a command line to a command, with picocli's complaints put as Decant's errors. */
final class Arguments {
    static {
        // Picocli would look each of these up by reflection at every start.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
    }

    private Arguments() {}

    static CommandLine bind(Subcommand command, List<String> arguments) {
        return bindOptions(command, command.prepare(arguments));
    }

    static CommandLine bindOptions(Object command, List<String> arguments) {
        CommandLine parser = new CommandLine(command)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true);
        parser.setCommandName("decant " + parser.getCommandName());
        try {
            parser.parseArgs(arguments.toArray(new String[0]));
            return parser;
        } catch (ParameterException complaint) {
            if (complaint.getCause() instanceof DecantException explained) {
                throw explained;
            }
            String reason = String.valueOf(complaint.getMessage());
            throw DecantException.usage(
                    Character.toLowerCase(reason.charAt(0)) + reason.substring(1), remedy(complaint, parser));
        }
    }

    /** A question to put before a remedy, or nothing if no known word is close. */
    static String suggest(String written, Collection<String> known) {
        return Spelling.closest(written, known)
                .map(word -> "did you mean " + word + "? ")
                .orElse("");
    }

    private static String remedy(ParameterException complaint, CommandLine parser) {
        String help = "see " + parser.getCommandName() + " --help";
        if (complaint instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String option = unmatched.getUnmatched().get(0).split("=", 2)[0];
            return suggest(option, parser.getCommandSpec().optionsMap().keySet()) + help;
        }
        return help;
    }
}
