package dev.decant.cli;

import dev.decant.options.CommitOptions;
import dev.decant.options.DecodeOptions;
import dev.decant.options.EngineOptions;
import dev.decant.options.IncrementOptions;
import dev.decant.options.JqOptions;
import dev.decant.options.MemoryOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.SourceOptions;
import dev.decant.options.SqlOptions;
import dev.decant.options.TemplateOptions;
import dev.decant.options.TriggerOptions;
import dev.decant.options.TypeOptions;
import dev.decant.options.UnpackOptions;
import dev.decant.output.OutputOptions;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * A command's help, with its options by topic; the reference and the man pages are made of the same parts. Picocli's
 * own is one long list, and breaks lines inside addresses and examples.
 */
public final class Help {
    /** The heading of a command's arguments, and of the options that are its alone. */
    public static final String OWN = "Arguments";

    /** Asks for every option, where {@code --help} shows only the common ones. */
    static final String ALL = "--help-all";

    /** A command with more options than this shows its own and the common ones, until all are asked for. */
    private static final int MOST_OPTIONS = 20;

    private static final Set<String> COMMON = Set.of(
            "--output",
            "--out",
            "--format",
            "--jq",
            "--columns",
            "--types",
            "--sql",
            "--to",
            "--mode",
            "--key",
            "--since",
            "--partition",
            "--max-rejects",
            "-C");

    private static final int MARGIN = 26;
    private static final List<Topic> TOPICS = List.of(
            new Topic("Output", OutputOptions.class),
            new Topic("Sources", SourceOptions.class),
            new Topic("Archives", UnpackOptions.class),
            new Topic("Reading", DecodeOptions.class, ReadOptions.class),
            new Topic("Rows and columns", JqOptions.class, TypeOptions.class),
            new Topic("The table", SqlOptions.class, CommitOptions.class),
            new Topic("Changing rows", IncrementOptions.class),
            new Topic("Variables", TemplateOptions.class),
            new Topic("Engines", EngineOptions.class),
            new Topic("Schedules", TriggerOptions.class),
            new Topic("General", Subcommand.class, MemoryOptions.class));

    private final CommandSpec command;

    public Help(CommandSpec command) {
        this.command = command;
    }

    /** An argument or an option as it is written, and what it does. */
    public record Entry(String form, String meaning) {}

    private record Topic(String heading, List<Class<?>> classes) {
        Topic(String heading, Class<?>... classes) {
            this(heading, List.of(classes));
        }

        boolean holds(ArgSpec option) {
            return option.userObject() instanceof Field field && classes.contains(field.getDeclaringClass());
        }
    }

    /** The headings that commands share, in their order. */
    public static List<String> topics() {
        return TOPICS.stream().map(Topic::heading).toList();
    }

    /** The command's line in a list of them. */
    public static String summary(CommandSpec command) {
        return command.usageMessage().description()[0];
    }

    public static List<OptionSpec> options(CommandSpec command) {
        return command.options().stream().filter(option -> !option.hidden()).toList();
    }

    public static boolean takesValue(OptionSpec option) {
        return option.arity().max() > 0;
    }

    public String synopsis() {
        return Stream.concat(Stream.of("decant " + command.name()), operands().map(Help::formOf))
                        .collect(Collectors.joining(" "))
                + " [OPTIONS]";
    }

    public List<String> description() {
        return plain(command.usageMessage().description());
    }

    public List<String> examples() {
        return plain(command.usageMessage().footer()).stream()
                .map(String::strip)
                .toList();
    }

    /** The entries under each heading that has any. */
    public Map<String, List<Entry>> sections() {
        List<ArgSpec> rest = new ArrayList<>(operands().toList());
        rest.addAll(options(command));
        Map<String, List<Entry>> sections = new LinkedHashMap<>();
        sections.put(OWN, List.of());
        for (Topic topic : TOPICS) {
            sections.put(topic.heading(), entries(rest.stream().filter(topic::holds)));
            rest.removeIf(topic::holds);
        }
        sections.put(OWN, entries(rest.stream()));
        sections.values().removeIf(List::isEmpty);
        return sections;
    }

    /** The help for a terminal of this width. Unless all are asked for, a long list of options is cut short. */
    String text(int width, boolean all) {
        boolean isShort = !all && options(command).size() > MOST_OPTIONS;
        StringBuilder text = new StringBuilder("Usage: " + synopsis() + "\n");
        description().forEach(sentence -> text.append(wrapped(sentence, 0, width)));
        (isShort ? shortSections() : sections()).forEach((heading, entries) -> {
            text.append('\n').append(heading).append(":\n");
            for (Entry entry : entries) {
                String form = "  " + entry.form();
                text.append(form)
                        .append(
                                form.length() + 2 > MARGIN
                                        ? "\n" + " ".repeat(MARGIN)
                                        : " ".repeat(MARGIN - form.length()))
                        .append(wrapped(entry.meaning(), MARGIN, width));
            }
        });
        text.append("\nExample:\n");
        examples().forEach(example -> text.append("  ").append(example).append('\n'));
        if (isShort) {
            String more = "See all %d options with: decant %s %s"
                    .formatted(options(command).size(), command.name(), ALL);
            text.append('\n').append(wrapped(more, 0, width));
        }
        return text.toString();
    }

    private Map<String, List<Entry>> shortSections() {
        Stream<OptionSpec> own =
                options(command).stream().filter(option -> TOPICS.stream().noneMatch(topic -> topic.holds(option)));
        Stream<OptionSpec> common = TOPICS.stream()
                .flatMap(topic -> options(command).stream().filter(topic::holds))
                .filter(option -> COMMON.contains(option.longestName()));
        Map<String, List<Entry>> sections = new LinkedHashMap<>();
        sections.put(OWN, entries(operands()));
        sections.put("Common options", entries(Stream.concat(own, common)));
        return sections;
    }

    private Stream<PositionalParamSpec> operands() {
        return command.positionalParameters().stream().sorted(Comparator.comparing(PositionalParamSpec::index));
    }

    private static List<Entry> entries(Stream<? extends ArgSpec> arguments) {
        return arguments
                .map(argument -> new Entry(formOf(argument), String.join(" ", plain(argument.description()))))
                .toList();
    }

    private static String formOf(ArgSpec argument) {
        String label = argument.paramLabel();
        if (argument instanceof OptionSpec option) {
            String names = String.join(", ", option.names());
            return !takesValue(option)
                    ? names
                    : names + " " + label + (option.splitRegex().isEmpty() ? "" : ",...");
        }
        String form = argument.isMultiValue() ? label + "..." : label;
        return argument.required() ? form : "[" + form + "]";
    }

    private static List<String> plain(String... formats) {
        return Stream.of(formats).map(format -> format.replace("%%", "%")).toList();
    }

    private static String wrapped(String sentence, int margin, int width) {
        return sentence.replaceAll("(\\S.{0," + (width - margin - 1) + "}|\\S+)(?: +|$)", "$1\n")
                .replaceAll("\n(?=.)", "\n" + " ".repeat(margin));
    }
}
