package dev.decant.cli;

import dev.decant.error.DecantException;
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
        CommandLine parser = new CommandLine(command)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true);
        parser.setCommandName("decant " + parser.getCommandName());
        try {
            parser.parseArgs(command.prepare(arguments).toArray(new String[0]));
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

    private static String remedy(ParameterException complaint, CommandLine parser) {
        String help = "see " + parser.getCommandName() + " --help";
        if (complaint instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            return "did you mean " + unmatched.getSuggestions().get(0) + "? " + help;
        }
        return help;
    }
}
