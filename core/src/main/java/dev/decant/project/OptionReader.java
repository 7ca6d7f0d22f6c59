package dev.decant.project;

import dev.decant.error.DecantException;
import dev.decant.error.Synonyms;
import dev.decant.options.CommitOptions;
import dev.decant.project.FlagValues.FlagValue;
import dev.decant.template.Placement;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.ParameterException;

/** Sets options from keys of the project file, through the same definitions as their flags. */
final class OptionReader {
    /** Their stages fill in their placeholders, most of them once for each input. */
    private static final Set<String> FILLED_PER_INPUT =
            Set.of("from", "links", "each", "params", "headers", "body", "oauth", "edition");

    /** These hold jq or SQL, where a value is bound, never pasted. Each has its sign for a comment. */
    private static final Map<String, String> PROGRAMS =
            Map.of("jq", "#", "sql", "--", "query", "--", "each-sql", "--", "delete-when", "--");

    private static final Map<String, Placement> PLACEMENTS =
            Map.of("to", Placement.LOCATION, "members", Placement.GLOB, "keep-lines", Placement.REGEX);

    private final Path folder;
    private final Names names;
    private final Set<String> eachNames;
    private final ProjectErrors mistakes;

    OptionReader(Path folder, Names names, Set<String> eachNames, ProjectErrors mistakes) {
        this.folder = folder;
        this.names = names;
        this.eachNames = eachNames;
        this.mistakes = mistakes;
    }

    /** Sets the key's option, and returns the values that it was given. A value with a mistake is left out. */
    List<FlagValue> bind(Object options, OptionKey key, Yaml.Entry entry, List<FlagValue> written) {
        refuseJoinedComments(entry);
        List<FlagValue> values = new ArrayList<>();
        for (FlagValue value : written) {
            mistakes.attempt(value.place(), () -> new FlagValue(value.place(), fill(key.name(), value.text())))
                    .ifPresent(values::add);
        }
        List<String> texts = values.stream().map(FlagValue::text).toList();
        if (key.isSwitch()) {
            // Elsewhere this means that the first row is data, which would here become the header in silence.
            if (key.name().equals("header") && texts.stream().anyMatch(text -> !FlagValues.isOn("header", text))) {
                throw DecantException.usage(
                        "'header' can only be true", "write 'no-header: true' if the first row is data");
            }
            texts.forEach(text -> key.set(options, FlagValues.isOn(key.name(), text)));
        } else if (!texts.isEmpty()) {
            key.set(options, parse(key, texts, !(entry.value() instanceof Yaml.Scalar)));
        }
        return values;
    }

    /** Once its line break is a space, a comment takes in the rest of the program, which may well stay valid. */
    private static void refuseJoinedComments(Yaml.Entry entry) {
        String sign = PROGRAMS.get(entry.key());
        if (sign != null
                && entry.value() instanceof Yaml.Scalar program
                && program.joinedLines().stream()
                        .anyMatch(line ->
                                line.replaceAll("'[^']*'|\"[^\"]*\"", "").contains(sign))) {
            throw DecantException.usage(
                    "YAML joins these lines, so the comment after " + sign + " would swallow those that follow it",
                    "write '" + entry.key() + ": |' above them, which keeps the line breaks");
        }
    }

    private Object parse(OptionKey key, List<String> texts, boolean whole) {
        try {
            Object value = key.parse(texts, whole);
            return value instanceof Path file ? folder.resolve(file) : value;
        } catch (ParameterException e) {
            if (e.getCause() instanceof DecantException explained) {
                throw explained;
            }
            if (!key.choices().isEmpty()) {
                throw DecantException.usage(
                        "'" + key.name() + "' cannot be '" + texts.get(0) + "'",
                        Synonyms.meant(texts.get(0), key.choices())
                                .map(closest -> "did you mean " + closest + "?")
                                .orElse("write one of " + String.join(", ", key.choices())));
            }
            String complaint = String.valueOf(e.getMessage()).replaceFirst("^Invalid value for option '.*?'.*?: ", "");
            throw DecantException.usage(
                    "'" + key.name() + "' has a wrong value: " + complaint,
                    "see --" + key.name() + " in decant load --help-all");
        }
    }

    /** Fills in the placeholders that are the same for every input, and checks the others. */
    private String fill(String key, String text) {
        if (PROGRAMS.containsKey(key) || (key.equals("checks") && text.startsWith("that="))) {
            names.checkProgram(text);
            return text;
        }
        if (key.equals("layout")) {
            names.with(CommitOptions.LAYOUT_NAMES).template(text);
            return text;
        }
        Template template = names.template(text);
        if (FILLED_PER_INPUT.contains(key)) {
            return text;
        }
        for (String name : names.variables().namesUsedBy(template)) {
            if (name.equals(Variables.DATE) || eachNames.contains(name)) {
                throw DecantException.usage(
                        "${" + name + "} differs from input to input, and '" + key + "' holds for them all",
                        "use it in from, links, params or headers, as $" + name + " in jq, or through tag");
            }
        }
        return template.render(names.variables(), PLACEMENTS.getOrDefault(key, Placement.TEXT))
                .text();
    }
}
