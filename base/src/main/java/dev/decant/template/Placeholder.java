package dev.decant.template;

import dev.decant.error.DecantException;
import dev.decant.time.Strftime;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One placeholder: a name, and for a date an optional shift and format, as in {@code date-1d:%Y%m%d}. */
record Placeholder(
        String written, String name, String shift, @Nullable String format) {
    static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_]*";
    private static final String ENVIRONMENT = "env.";
    private static final Pattern DIRECTIVE = Pattern.compile("%[-_0^]?(.?)");
    private static final Pattern SYNTAX =
            Pattern.compile("\\s*((?:env\\.)?" + NAME + ")\\s*(" + Days.SHIFT + ")\\s*(?::(.+))?");

    /** Parses what stands between the braces. */
    static Placeholder parse(String inside) {
        String written = "${" + inside + "}";
        Matcher syntax = SYNTAX.matcher(inside);
        if (!syntax.matches()) {
            throw DecantException.usage(
                    written + " is not a placeholder",
                    "write ${name} (letters, digits and _), ${env.NAME}, ${date-1d} or ${date:%Y%m}; "
                            + "write $${ for a literal ${");
        }
        Placeholder placeholder = new Placeholder(written, syntax.group(1), syntax.group(2), syntax.group(3));
        if (placeholder.isEnvironment() && placeholder.needsDate()) {
            throw DecantException.usage(
                    "${" + placeholder.name + "} takes no shift, format or default", "write its name alone");
        }
        if (placeholder.format != null) {
            DIRECTIVE.matcher(placeholder.format).results().forEach(placeholder::check);
        }
        return placeholder;
    }

    private void check(MatchResult directive) {
        String letter = directive.group(1);
        if (letter.isEmpty()) {
            throw wrongFormat("the date format ends in a lone %");
        } else if (Strftime.OF_THE_CLOCK.contains(letter)) {
            throw wrongFormat(directive.group() + " cannot be worked out from a day, which has no time");
        } else if (!letter.equals("%") && !Strftime.OF_THE_DAY.contains(letter)) {
            throw wrongFormat(directive.group() + " is not a strftime directive");
        }
    }

    private DecantException wrongFormat(String reason) {
        return DecantException.usage(written + ": " + reason, "use strftime's directives for a day, as in %Y-%m-%d");
    }

    boolean isEnvironment() {
        return name.startsWith(ENVIRONMENT);
    }

    String environmentName() {
        return name.substring(ENVIRONMENT.length());
    }

    boolean needsDate() {
        return !shift.isEmpty() || format != null;
    }

    /** Shifts and formats the value, if this placeholder asks for that. */
    String apply(String value) {
        if (!needsDate()) {
            return value;
        }
        try {
            boolean isMonth = value.matches("\\d{4}-\\d{2}");
            LocalDate day = Days.shift(LocalDate.parse(isMonth ? value + "-01" : value), shift);
            return format == null
                    ? day.toString().substring(0, value.length())
                    : Strftime.format(day.atStartOfDay(ZoneOffset.UTC), format);
        } catch (DateTimeException e) {
            throw DecantException.usage(
                    written + " cannot be worked out from '" + value + "'",
                    "shift or format only a day (2024-01-31) or a month (2024-01)");
        }
    }
}
