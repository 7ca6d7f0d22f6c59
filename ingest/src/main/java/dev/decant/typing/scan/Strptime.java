package dev.decant.typing.scan;

import dev.decant.time.Strftime;
import java.time.DayOfWeek;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns a {@code --date-format} into a {@link DateTimeFormatter} that reads it. Unlike C's {@code strptime}, which jq
 * follows, it refuses a day that does not exist. Names are English, whatever the host's locale.
 */
final class Strptime {
    private static final Pattern DIRECTIVE = Pattern.compile("%([-:]?)(.?)", Pattern.DOTALL);
    private static final String NUMERIC_DIRECTIVES = "YymdeHkIlMSfjGVUWu";
    private static final Pattern SHORTHAND = Pattern.compile("%([FTRD])|%%");
    /** POSIX reads the two-digit years 69 to 99 as the 1900s, and the rest as the 2000s. */
    private static final int FIRST_TWO_DIGIT_YEAR = 1969;

    private final DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();

    private Strptime() {}

    /**
     * Leading zeros are optional unless numbers touch.
     *
     * @throws IllegalArgumentException if the pattern has an unknown directive, which the message names
     */
    static DateTimeFormatter parser(String pattern) {
        return new Strptime().translate(pattern);
    }

    private DateTimeFormatter translate(String pattern) {
        String expanded = SHORTHAND
                .matcher(pattern)
                .replaceAll(match -> match.group(1) == null
                        ? "%%"
                        : Strftime.expansion(match.group(1).charAt(0)));
        Matcher directive = DIRECTIVE.matcher(expanded);
        int position = 0;
        boolean afterNumber = false;
        while (directive.find()) {
            if (directive.group(2).isEmpty()) {
                throw new IllegalArgumentException("the date format ends in a lone %");
            }
            builder.appendLiteral(expanded.substring(position, directive.start()));
            boolean touchesNumber =
                    (afterNumber && position == directive.start()) || numberStartsAt(expanded, directive.end());
            append(directive.group(2).charAt(0), directive.group(1), touchesNumber);
            afterNumber = numberStartsAt(expanded, directive.start());
            position = directive.end();
        }
        builder.appendLiteral(expanded.substring(position));
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    private static boolean numberStartsAt(String pattern, int position) {
        Matcher directive = DIRECTIVE.matcher(pattern).region(position, pattern.length());
        return directive.lookingAt() && NUMERIC_DIRECTIVES.contains(directive.group(2));
    }

    private void append(char directive, String flag, boolean padded) {
        switch (directive) {
            case 'Y' -> builder.appendValue(ChronoField.YEAR, 4);
            case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
            case 'G' -> builder.appendValue(IsoFields.WEEK_BASED_YEAR, 4);
            case 'm' -> number(ChronoField.MONTH_OF_YEAR, 2, padded);
            case 'd' -> number(ChronoField.DAY_OF_MONTH, 2, padded);
            case 'j' -> number(ChronoField.DAY_OF_YEAR, 3, padded);
            case 'V' -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, padded);
            case 'U' -> number(WeekFields.of(DayOfWeek.SUNDAY, 7).weekOfYear(), 2, padded);
            case 'W' -> number(WeekFields.of(DayOfWeek.MONDAY, 7).weekOfYear(), 2, padded);
            case 'u' -> builder.appendValue(ChronoField.DAY_OF_WEEK, 1);
            case 'H' -> number(ChronoField.HOUR_OF_DAY, 2, padded);
            case 'I' -> number(ChronoField.CLOCK_HOUR_OF_AMPM, 2, padded);
            case 'M' -> number(ChronoField.MINUTE_OF_HOUR, 2, padded);
            case 'S' -> number(ChronoField.SECOND_OF_MINUTE, 2, padded);
            case 'e' -> blankPadded(ChronoField.DAY_OF_MONTH, padded);
            case 'k' -> blankPadded(ChronoField.HOUR_OF_DAY, padded);
            case 'l' -> blankPadded(ChronoField.CLOCK_HOUR_OF_AMPM, padded);
            case 'f' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
            case 's' -> builder.appendValue(ChronoField.INSTANT_SECONDS);
            case 'p' -> builder.appendText(ChronoField.AMPM_OF_DAY, TextStyle.SHORT);
            case 'b', 'h' -> name(ChronoField.MONTH_OF_YEAR, TextStyle.SHORT);
            case 'B' -> name(ChronoField.MONTH_OF_YEAR, TextStyle.FULL);
            case 'a' -> name(ChronoField.DAY_OF_WEEK, TextStyle.SHORT);
            case 'A' -> name(ChronoField.DAY_OF_WEEK, TextStyle.FULL);
            // The lenient form takes Z, +02, +0200 and +02:00.
            case 'z' -> builder.parseLenient().appendOffset("+HH", "Z").parseStrict();
            case 'Z' -> builder.appendZoneOrOffsetId();
            case '%' -> builder.appendLiteral('%');
            default -> throw new IllegalArgumentException("%" + flag + directive + " is not a strftime directive");
        }
    }

    private void number(TemporalField field, int width, boolean padded) {
        builder.appendValue(field, padded ? width : 1, width, SignStyle.NOT_NEGATIVE);
    }

    private void blankPadded(TemporalField field, boolean padded) {
        builder.optionalStart().appendLiteral(' ').optionalEnd();
        number(field, 2, padded);
    }

    /** Lenient text takes the full name and the short one alike. */
    private void name(TemporalField field, TextStyle style) {
        builder.parseLenient().appendText(field, style).parseStrict();
    }
}
