package dev.decant.time;

import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * C's {@code strftime} in the C locale, with the flags and widths that GNU adds. It writes the times of jq, of GoogleSQL
 * and of placeholders, and those that read times take its names and shorthands.
 */
public final class Strftime {
    public static final List<String> MONTHS =
            List.of("January February March April May June July August September October November December".split(" "));
    public static final List<String> WEEKDAYS =
            List.of("Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" "));

    /** The length of a name's short form. */
    public static final int SHORT_LENGTH = 3;

    /** The letters of the directives that need only a day. */
    public static final String OF_THE_DAY = "AaBbCDdeFGghjmUuVWwxYy";

    /** The letters of the directives that need a time of day or a zone. */
    public static final String OF_THE_CLOCK = "cHIklMPpRrSsTXZz";

    private static final int MAX_WIDTH = 1024;

    private final ZonedDateTime time;
    private final ByteSink text = new ByteSink(64);
    private int flag;
    private int width;

    private Strftime(ZonedDateTime time) {
        this.time = time;
    }

    /** An unknown directive stays as it is written. */
    public static JsonString format(ZonedDateTime time, JsonString format) {
        Strftime formatter = new Strftime(time);
        formatter.write(format);
        return formatter.text.toJsonString();
    }

    public static String format(ZonedDateTime time, String format) {
        return format(time, JsonString.of(format)).toString();
    }

    /** The format that a directive's letter is short for, if it is. */
    public static @Nullable String expansion(int letter) {
        return switch (letter) {
            case 'c' -> "%a %b %e %H:%M:%S %Y";
            case 'D', 'x' -> "%m/%d/%y";
            case 'F' -> "%Y-%m-%d";
            case 'h' -> "%b";
            case 'T', 'X' -> "%H:%M:%S";
            case 'R' -> "%H:%M";
            case 'r' -> "%I:%M:%S %p";
            default -> null;
        };
    }

    /** Counts from Sunday, which is 0. */
    public static int weekday(LocalDate date) {
        return date.getDayOfWeek().getValue() % WEEKDAYS.size();
    }

    private void write(JsonString format) {
        byte[] bytes = format.bytes();
        int last = format.end() - 1;
        int at = format.start();
        while (at <= last) {
            int start = at++;
            if (bytes[start] != '%' || start == last) {
                text.append(bytes[start]);
                continue;
            }
            flag = at < last && "-_0^".indexOf(bytes[at]) >= 0 ? bytes[at++] : 0;
            for (width = 0; at < last && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
                width = Math.min(MAX_WIDTH, width * 10 + bytes[at] - '0');
            }
            at += at < last && (bytes[at] == 'E' || bytes[at] == 'O') ? 1 : 0;
            if (!directive(bytes[at++])) {
                text.append(bytes, start, at);
            }
        }
    }

    private boolean directive(int letter) {
        switch (letter) {
            case 'Y' -> number(time.getYear(), 1, '0');
            case 'm' -> number(time.getMonthValue(), 2, '0');
            case 'd', 'e' -> number(time.getDayOfMonth(), 2, letter == 'd' ? '0' : ' ');
            case 'H', 'k' -> number(time.getHour(), 2, letter == 'H' ? '0' : ' ');
            case 'I', 'l' -> number((time.getHour() + 11) % 12 + 1, 2, letter == 'I' ? '0' : ' ');
            case 'M' -> number(time.getMinute(), 2, '0');
            case 'S' -> number(time.getSecond(), 2, '0');
            case 'y' -> number(Math.floorMod(time.getYear(), 100), 2, '0');
            case 'C' -> number(Math.floorDiv(time.getYear(), 100), 2, '0');
            case 'j' -> number(time.getDayOfYear(), 3, '0');
            case 's' -> number(time.toEpochSecond(), 1, '0');
            case 'u' -> number(time.getDayOfWeek().getValue(), 1, '0');
            case 'w' -> number(weekday(), 1, '0');
            case 'U' -> number((time.getDayOfYear() + 6 - weekday()) / 7, 2, '0');
            case 'W' -> number((time.getDayOfYear() + 7 - time.getDayOfWeek().getValue()) / 7, 2, '0');
            case 'V' -> number(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2, '0');
            case 'G' -> number(time.get(IsoFields.WEEK_BASED_YEAR), 1, '0');
            case 'g' -> number(Math.floorMod(time.get(IsoFields.WEEK_BASED_YEAR), 100), 2, '0');
            case 'A', 'a' -> name(WEEKDAYS.get(weekday()), letter == 'A');
            case 'B', 'b', 'h' -> name(MONTHS.get(time.getMonthValue() - 1), letter == 'B');
            case 'p' -> name(time.getHour() < 12 ? "AM" : "PM", true);
            case 'P' -> name(time.getHour() < 12 ? "am" : "pm", true);
            case 'Z' -> name(zoneName(), true);
            case 'z' -> offset();
            case 'n' -> text.append('\n');
            case 't' -> text.append('\t');
            case '%' -> text.append('%');
            default -> {
                String expansion = expansion(letter);
                if (expansion == null) {
                    return false;
                }
                write(JsonString.of(expansion));
            }
        }
        return true;
    }

    private int weekday() {
        return weekday(time.toLocalDate());
    }

    private String zoneName() {
        if (time.getZone().equals(ZoneOffset.UTC)) {
            return "GMT";
        }
        boolean summer = time.getZone().getRules().isDaylightSavings(time.toInstant());
        return TimeZone.getTimeZone(time.getZone()).getDisplayName(summer, TimeZone.SHORT, Locale.US);
    }

    private void offset() {
        int minutes = time.getOffset().getTotalSeconds() / 60;
        text.append(minutes < 0 ? '-' : '+');
        number(Math.abs(minutes) / 60 * 100 + Math.abs(minutes) % 60, 4, '0');
    }

    private void number(long value, int digits, char padding) {
        int length = 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            length++;
        }
        for (; flag != '-' && value >= 0 && length < Math.max(digits, width); length++) {
            text.append(flag == '_' ? ' ' : flag == '0' ? '0' : padding);
        }
        text.appendLong(value);
    }

    private void name(String name, boolean whole) {
        String shown = whole ? name : name.substring(0, SHORT_LENGTH);
        text.append(" ".repeat(Math.max(0, width - shown.length())));
        text.append(flag == '^' ? shown.toUpperCase(Locale.ROOT) : shown);
    }
}
