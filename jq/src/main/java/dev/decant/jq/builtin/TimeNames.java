package dev.decant.jq.builtin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code strftime} and {@code strptime} share: the names and the shorthands of the C locale. */
final class TimeNames {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> WEEKDAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
    static final int SHORT_LENGTH = 3;

    private TimeNames() {}

    /** The format that a directive is short for, if it is. */
    static @Nullable String expansion(int directive) {
        return switch (directive) {
            case 'c' -> "%a %b %e %H:%M:%S %Y";
            case 'D', 'x' -> "%m/%d/%y";
            case 'F' -> "%Y-%m-%d";
            case 'T', 'X' -> "%H:%M:%S";
            case 'R' -> "%H:%M";
            case 'r' -> "%I:%M:%S %p";
            default -> null;
        };
    }
}
