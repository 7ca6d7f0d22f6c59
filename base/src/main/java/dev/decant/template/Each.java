package dev.decant.template;

import dev.decant.error.DecantException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The {@code each} option: lists and ranges of values, and their product. */
public final class Each {
    /** Far more than any source has; beyond it a range is a typing mistake, which should not fill the memory. */
    public static final int MOST_COMBINATIONS = 1_000_000;

    private static final String DOTS = "\\s*\\.\\.\\s*";
    private static final Pattern ENTRY = Pattern.compile("(" + Placeholder.NAME + ")=(.*)", Pattern.DOTALL);
    /** {@code green,yellow} is two values, and {@code San Jose, CA} is one. */
    private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\),(?!\\s)");

    private static final Pattern NUMBERS = Pattern.compile("(-?\\d{1,18})" + DOTS + "(-?\\d{1,18})");
    private static final Pattern YEARS = Pattern.compile("(\\d{4})" + DOTS + "(" + Days.TODAY + ")");
    private static final Pattern MONTHS =
            Pattern.compile("(\\d{4}-\\d{2})" + DOTS + "(\\d{4}-\\d{2}|" + Days.TODAY + ")");
    private static final Pattern DAYS = Pattern.compile("(\\d{4}-\\d{2}-\\d{2}|" + Days.TODAY + ")" + DOTS + ".*");
    private static final Pattern LOOKS_LIKE_RANGE = Pattern.compile("\\d[\\d/.-]*" + DOTS + "[\\w/+.-]*");

    private final Map<String, Set<String>> valuesByName = new LinkedHashMap<>();
    private final Set<String> ranges = new HashSet<>();

    Each() {}

    /** Returns the entry that gives a variable exactly this value or range, whatever commas it holds. */
    public static String entry(String name, String value) {
        return name + "=" + value.replace(",", "\\,");
    }

    /** Adds entries of the form {@code name=values}. */
    void add(List<String> entries, LocalDate today, UnaryOperator<String> fillVariables) {
        for (String text : entries) {
            Matcher entry = ENTRY.matcher(text);
            if (!entry.matches()) {
                throw DecantException.usage(
                        "each: '" + text + "' does not name a variable",
                        "write NAME=VALUES, as in month=01..12; a name has letters, digits and _");
            }
            Set<String> values = valuesByName.computeIfAbsent(entry.group(1), name -> new LinkedHashSet<>());
            for (String item : SEPARATOR.split(fillVariables.apply(entry.group(2)), -1)) {
                String written = item.replace("\\,", ",");
                List<String> itemValues = valuesOf(written, today);
                values.addAll(itemValues);
                if (!itemValues.equals(List.of(written))) {
                    ranges.add(entry.group(1));
                }
            }
        }
    }

    void addRange(String name, List<LocalDate> days) {
        valuesByName.put(
                name, new LinkedHashSet<>(days.stream().map(LocalDate::toString).toList()));
        ranges.add(name);
    }

    /** Refuses a variable that would tell no inputs apart, since all of its values but one would be lost. */
    void requireUsed(Set<String> used) {
        valuesByName.forEach((name, values) -> {
            if (values.size() > 1 && !used.contains(name)) {
                throw DecantException.usage(
                        "each gives '" + name + "' several values, but the source does not use it",
                        "put ${" + name + "} in from, params or headers (in a shell, inside single quotes)");
            }
        });
    }

    Set<String> ranges() {
        return ranges;
    }

    /** Returns every combination with each of some rows, with the last variable changing fastest. */
    List<Map<String, String>> product(List<String> columns, List<List<String>> rows) {
        double size = valuesByName.values().stream()
                .mapToDouble(Set::size)
                .reduce(rows.size(), (left, right) -> left * right);
        if (size > MOST_COMBINATIONS) {
            throw DecantException.usage(
                    "each gives more than " + MOST_COMBINATIONS + " combinations", "load a narrower range at a time");
        }
        List<Map<String, String>> combinations = new ArrayList<>();
        for (List<String> row : rows) {
            Map<String, String> values = new LinkedHashMap<>();
            for (int index = 0; index < columns.size(); index++) {
                values.put(columns.get(index), row.get(index));
            }
            combinations.add(values);
        }
        for (Map.Entry<String, Set<String>> variable : valuesByName.entrySet()) {
            List<Map<String, String>> longer = new ArrayList<>();
            for (Map<String, String> combination : combinations) {
                for (String value : variable.getValue()) {
                    Map<String, String> extended = new LinkedHashMap<>(combination);
                    extended.put(variable.getKey(), value);
                    longer.add(extended);
                }
            }
            combinations = longer;
        }
        return combinations;
    }

    static void requireSensibleRange(String range, long steps) {
        if (steps < 0) {
            throw DecantException.usage("the range " + range + " ends before it starts", "put the earlier end first");
        }
        if (steps >= MOST_COMBINATIONS) {
            throw DecantException.usage(
                    "the range " + range + " has more than " + MOST_COMBINATIONS + " values",
                    "load a narrower range at a time");
        }
    }

    private static List<String> valuesOf(String item, LocalDate today) {
        Matcher range = NUMBERS.matcher(item);
        if (range.matches()) {
            return numbers(item, range.group(1), Long.parseLong(range.group(2)));
        }
        if (range.usePattern(YEARS).matches()) {
            return numbers(
                    item, range.group(1), Days.parse(range.group(2), today).getYear());
        }
        if (range.usePattern(MONTHS).matches()) {
            YearMonth first = month(range.group(1), today);
            long steps = first.until(month(range.group(2), today), ChronoUnit.MONTHS);
            return steps(item, steps)
                    .mapToObj(step -> first.plusMonths(step).toString())
                    .toList();
        }
        if (range.usePattern(DAYS).matches()) {
            return Days.parseRange(item, today).stream()
                    .map(LocalDate::toString)
                    .toList();
        }
        if (range.usePattern(LOOKS_LIKE_RANGE).matches()) {
            throw DecantException.usage(
                    "'" + item + "' is not a range",
                    "write numbers (01..12), months (2024-01..2024-06) or days (2024-01-01..today)");
        }
        return List.of(item);
    }

    /** A leading zero in the first number pads them all to its width. */
    private static List<String> numbers(String range, String firstDigits, long last) {
        long first = Long.parseLong(firstDigits);
        int width = firstDigits.startsWith("0") ? firstDigits.length() : 0;
        return steps(range, last - first)
                .mapToObj(step -> Long.toString(first + step))
                .map(digits -> "0".repeat(Math.max(0, width - digits.length())) + digits)
                .toList();
    }

    private static YearMonth month(String text, LocalDate today) {
        return YearMonth.from(Days.parse(text.matches(Days.TODAY) ? text : text + "-01", today));
    }

    private static LongStream steps(String range, long steps) {
        requireSensibleRange(range, steps);
        return LongStream.rangeClosed(0, steps);
    }
}
