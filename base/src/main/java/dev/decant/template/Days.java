package dev.decant.template;

import dev.decant.error.DecantException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Days as users write them: {@code 2024-01-31}, {@code today}, {@code today-1d}, and ranges of those. */
final class Days {
    /** Any number of steps such as {@code -1d}: days, weeks, months or years. */
    static final String SHIFT = "(?:[+-]\\d{1,4}[dwmy])*";

    static final String TODAY = "today" + SHIFT;
    private static final Pattern STEP = Pattern.compile("([+-]\\d+)([dwmy])");

    private Days() {}

    static LocalDate shift(LocalDate day, String shift) {
        LocalDate shifted = day;
        for (Matcher step = STEP.matcher(shift); step.find(); ) {
            int amount = Integer.parseInt(step.group(1));
            shifted = switch (step.group(2)) {
                case "d" -> shifted.plusDays(amount);
                case "w" -> shifted.plusWeeks(amount);
                case "m" -> shifted.plusMonths(amount);
                default -> shifted.plusYears(amount);
            };
        }
        return shifted;
    }

    static LocalDate parse(String text, LocalDate today) {
        if (text.matches(TODAY)) {
            return shift(today, text);
        }
        try {
            return LocalDate.parse(text);
        } catch (DateTimeException e) {
            throw DecantException.usage("'" + text + "' is not a day", "write it as 2024-01-31, today or today-1d");
        }
    }

    /** Parses one day, or {@code FIRST..LAST} with both ends included. */
    static List<LocalDate> parseRange(String text, LocalDate today) {
        String[] ends = text.strip().split("\\s*\\.\\.\\s*", 2);
        LocalDate first = parse(ends[0], today);
        LocalDate last = parse(ends[ends.length - 1], today);
        Each.requireSensibleRange(text, last.toEpochDay() - first.toEpochDay());
        return first.datesUntil(last.plusDays(1)).toList();
    }
}
