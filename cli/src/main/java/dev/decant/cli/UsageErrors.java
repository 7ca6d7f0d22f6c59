package dev.decant.cli;

import dev.decant.error.DecantException;
import dev.decant.error.Synonyms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Puts what is wrong with a command line in the user's terms, with what was probably meant. */
final class UsageErrors {
    private UsageErrors() {}

    static DecantException unknownCommand(String name, List<String> commands, Path workingFolder) {
        if (name.startsWith("-")) {
            return DecantException.usage(name + " stands before the command", "only -C may; see decant --help");
        }
        boolean isInput = name.contains("://") || (name.contains(".") && Files.exists(workingFolder.resolve(name)));
        return DecantException.usage(
                "'" + name + "' is not a command",
                isInput
                        ? "try decant inspect " + name + ", or see decant --help"
                        : guess(name, commands) + "see decant --help");
    }

    static DecantException explain(ParameterException complaint, CommandSpec command) {
        String help = "see decant " + command.name() + " " + Help.ALL;
        String usage = "write " + new Help(command).synopsis();
        if (complaint instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            return word.startsWith("-")
                    ? unknownOption(word.split("=", 2)[0], command, help)
                    : DecantException.usage("'" + word + "' is one argument too many", usage);
        }
        if (complaint instanceof MissingParameterException missing
                && !missing.getMissing().isEmpty()) {
            return missing.getMissing().get(0) instanceof OptionSpec option
                    ? DecantException.usage(option.longestName() + " needs its " + option.paramLabel(), help)
                    : DecantException.usage(missing.getMissing().get(0).paramLabel() + " is missing", usage);
        }
        if (complaint.getArgSpec() != null) {
            return wrongValue(complaint.getArgSpec(), complaint, help);
        }
        return DecantException.usage(inPicoclisWords(complaint), help);
    }

    private static DecantException unknownOption(String flag, CommandSpec command, String help) {
        if (command.userObject() instanceof SqlCommand
                && List.of("-f", "--file", "--sql-file").contains(flag)) {
            return DecantException.usage("decant sql has no option " + flag, QueryHints.fromFile("FILE"));
        }
        String remedy = guess(flag, command.optionsMap().keySet());
        if (remedy.isEmpty() && flag.startsWith("--")) {
            List<String> others = CommandSpecs.all().stream()
                    .filter(other -> other.findOption(flag) != null)
                    .map(other -> "decant " + other.name())
                    .toList();
            remedy = others.isEmpty() ? "" : "it is an option of " + String.join(", ", others) + "; ";
        }
        return DecantException.usage("decant " + command.name() + " has no option " + flag, remedy + help);
    }

    private static DecantException wrongValue(ArgSpec argument, ParameterException complaint, String help) {
        String takes = (argument instanceof OptionSpec named ? named.longestName() : argument.paramLabel()) + " takes ";
        String value = String.valueOf(complaint.getValue());
        Class<?> type = argument.type();
        if (argument.typeInfo().isMap()) {
            // The value may be a secret.
            return DecantException.usage(takes + argument.paramLabel(), help);
        }
        if (argument.converters().length > 0) {
            return DecantException.usage(inPicoclisWords(complaint), help);
        }
        if (type.isEnum()) {
            List<String> words = Stream.of(type.getEnumConstants())
                    .map(word -> word.toString().toLowerCase(Locale.ROOT))
                    .toList();
            String choices = String.join(", ", words).replaceFirst(", (?!.*,)", " or ");
            return DecantException.usage(takes + choices + ", not '" + value + "'", guess(value, words) + help);
        }
        return DecantException.usage(
                switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
                    case "int", "integer", "long" -> takes + "a whole number, not '" + value + "'";
                    case "double" -> takes + "a number, not '" + value + "'";
                    default -> inPicoclisWords(complaint);
                },
                help);
    }

    private static String guess(String written, Collection<String> known) {
        return Synonyms.meant(written, known)
                .map(word -> "did you mean " + word + "? ")
                .orElse("");
    }

    private static String inPicoclisWords(ParameterException complaint) {
        String reason = String.valueOf(complaint.getMessage());
        return Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
    }
}
