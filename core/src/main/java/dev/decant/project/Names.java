package dev.decant.project;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The variables that one part of a project file may use. It notes those that the file does use. */
final class Names {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(env\\.)?([\\p{L}\\p{N}_]+)[^{}]*}");
    private static final Pattern BOUND = Pattern.compile("\\$([\\p{L}\\p{N}_]+)");

    private final Variables variables;
    private final Set<String> known;
    private final Set<String> used;

    /** Knows the given variables and the date. */
    Names(Variables variables, Collection<String> vars) {
        this(variables, new TreeSet<>(vars), new TreeSet<>());
        known.add(Variables.DATE);
    }

    private Names(Variables variables, Set<String> known, Set<String> used) {
        this.variables = variables;
        this.known = known;
        this.used = used;
    }

    /** These names and a table's own {@code each} variables. */
    Names with(Collection<String> more) {
        Names wider = new Names(variables, new TreeSet<>(known), used);
        wider.known.addAll(more);
        return wider;
    }

    Variables variables() {
        return variables;
    }

    Set<String> known() {
        return known;
    }

    boolean isUsed(String name) {
        return used.contains(name);
    }

    Set<String> environmentUsed() {
        Set<String> names = new TreeSet<>();
        used.stream()
                .filter(name -> name.startsWith("env."))
                .forEach(name -> names.add(name.substring("env.".length())));
        return names;
    }

    /** Parses text whose every placeholder will have a value, if the environment has those that it is asked for. */
    Template template(String text) {
        Template template = Template.parse(text);
        for (String name : new TreeSet<>(variables.namesUsedBy(template))) {
            if (!name.startsWith("env.") && !known.contains(name)) {
                throw Variables.unknownName(name, known);
            }
            used.add(name);
        }
        return template;
    }

    /** Refuses placeholders in jq or SQL: inside a string one would be valid, and silently stand for itself. */
    void checkProgram(String program) {
        for (MatchResult placeholder : PLACEHOLDER.matcher(program).results().toList()) {
            boolean isSecret = placeholder.group(1) != null;
            if (isSecret || known.contains(placeholder.group(2))) {
                throw DecantException.usage(
                        placeholder.group() + " is not filled in inside jq or SQL",
                        isSecret
                                ? "pass the value with --var NAME=VALUE, and write $NAME"
                                : "write $" + placeholder.group(2) + ", outside any quotes");
            }
        }
        BOUND.matcher(program).results().forEach(match -> used.add(match.group(1)));
    }

    /** Checks that SQL can be given a value for each of its variables. */
    void requireBound(Set<String> used) {
        requireBound(used, Set.of(), "vars");
    }

    /** The same for a chart's SQL, which may also read the variables of filters. */
    void requireBound(Set<String> used, Set<String> filters) {
        requireBound(used, filters, "filters or vars");
    }

    private void requireBound(Set<String> used, Set<String> filters, String sections) {
        Set<String> bound = new TreeSet<>(variables().bindings().keySet());
        bound.addAll(filters);
        for (String variable : used) {
            if (!bound.contains(variable)) {
                throw DecantException.usage(
                        "$" + variable + " has no value in SQL", remedyFor(variable, bound, sections));
            }
        }
    }

    private String remedyFor(String variable, Set<String> bound, String sections) {
        if (known().contains(variable)) {
            return "secrets are never bound, and a value that differs from input to input reaches SQL through tag";
        }
        return Spelling.closest(variable, bound)
                .map(closest -> "did you mean $" + closest + "?")
                .orElse("define it in " + sections + ", or pass --var " + variable + "=VALUE");
    }
}
