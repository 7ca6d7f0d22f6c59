package dev.decant.cli.manual;

import dev.decant.cli.CommandSpecs;
import dev.decant.cli.Help;
import dev.decant.cli.Help.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;

/** Writes {@code docs/reference.md} from the help of the commands. Options that they share are listed once. */
final class Reference {
    private static final String INTRODUCTION = """
            <!-- scripts/manual writes this page from the commands and their option classes. -->
            # Reference

            Every command and option, as `decant COMMAND --help-all` gives them. The options from [Sources](#sources) to [Schedules](#schedules), except the variables, are also a table's keys in [`decant.yaml`](project.md), without the dashes.

            An option that takes a list or `NAME=VALUE` pairs is repeated for each. Where its form ends in `,...`, commas separate them too.

            | Command | Does |
            |---|---|
            """;

    private final StringBuilder page = new StringBuilder(INTRODUCTION);
    private final Map<String, List<Entry>> shared = new HashMap<>();

    private Reference() {}

    static String markdown() {
        return new Reference().write(CommandSpecs.all());
    }

    private String write(List<CommandSpec> commands) {
        for (CommandSpec command : commands) {
            Help help = new Help(command);
            row(link("decant " + command.name()), prose(help.description().get(0)));
            help.sections()
                    .forEach((heading, entries) ->
                            shared.merge(heading, entries, (known, more) -> more.size() > known.size() ? more : known));
        }
        page.append("\nShared options: ")
                .append(Help.topics().stream().map(Reference::link).collect(Collectors.joining(", ")))
                .append(".\n");
        commands.forEach(this::describe);
        for (String topic : Help.topics()) {
            page.append("\n## ").append(topic).append('\n');
            table(shared.get(topic));
        }
        return page.toString();
    }

    private void describe(CommandSpec command) {
        Help help = new Help(command);
        page.append("\n## decant %s\n\n`%s`\n\n%s\n\n```sh\n%s\n```\n"
                .formatted(
                        command.name(),
                        help.synopsis(),
                        prose(String.join(" ", help.description())),
                        String.join("\n", help.examples())));
        List<String> topics = new ArrayList<>();
        help.sections().forEach((heading, entries) -> {
            if (heading.equals(Help.OWN)) {
                table(entries);
            } else {
                topics.add(link(heading) + (entries.equals(shared.get(heading)) ? "" : namesOf(entries)));
            }
        });
        topics.remove(link("General"));
        if (!topics.isEmpty()) {
            page.append("\nOptions: ").append(String.join(", ", topics)).append(".\n");
        }
    }

    private static String namesOf(List<Entry> entries) {
        return entries.stream()
                .map(entry -> "`" + entry.form().split(" ")[0] + "`")
                .collect(Collectors.joining(", ", " (only ", ")"));
    }

    private void table(List<Entry> entries) {
        page.append("\n| Argument | Meaning |\n|---|---|\n");
        entries.forEach(entry -> row("`" + entry.form() + "`", prose(entry.meaning())));
    }

    private void row(String left, String right) {
        page.append("| %s | %s |\n".formatted(left.replace("|", "\\|"), right.replace("|", "\\|")));
    }

    private static String link(String heading) {
        return "[%s](#%s)".formatted(heading, heading.toLowerCase(Locale.ROOT).replace(' ', '-'));
    }

    /** Sets as code the words that are flags or addresses, or that Markdown would misread. */
    private static String prose(String help) {
        return help.replaceAll(
                "(?<![^ (])(?:'([^']*\\*[^']*)'|((?:--\\w|[^ (`]*(?:[$~\\\\*<@=]|__|://))\\S*?)(?=[.,;:)]*(?: |$)))",
                "`$1$2`");
    }
}
