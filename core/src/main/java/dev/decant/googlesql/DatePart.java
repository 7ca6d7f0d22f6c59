package dev.decant.googlesql;

import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Column;

/**
 * A unit of time. Its methods give DuckDB's SQL for values that are local timestamps.
 *
 * @param weekStart the first day of a week, Sunday being 0
 */
record DatePart(String name, int weekStart, Call user) {
    private static final List<String> WEEKDAYS =
            List.of("SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY");
    private static final Map<String, Long> MICROSECONDS = Map.of(
            "MICROSECOND", 1L,
            "MILLISECOND", 1_000L,
            "SECOND", 1_000_000L,
            "MINUTE", 60_000_000L,
            "HOUR", 3_600_000_000L,
            "DAY", 86_400_000_000L);

    /** Reads an argument such as {@code MONTH} or {@code WEEK(MONDAY)}. */
    static DatePart of(Call call, int index) {
        Call week = call.expressions().call(call.arguments().get(index), "WEEK");
        String name = week == null ? word(call, index) : word(week.takes(1, 1), 0);
        if (week != null && WEEKDAYS.contains(name)) {
            return new DatePart("WEEK", WEEKDAYS.indexOf(name), call);
        }
        return new DatePart(week == null ? name : "WEEK(" + name + ")", name.equals("ISOWEEK") ? 1 : 0, call);
    }

    private static String word(Call call, int index) {
        Expression argument = call.arguments().get(index);
        if (argument instanceof Column column) {
            return call.expressions().script.name(column.getColumnName()).upper();
        }
        throw call.refusal("unless argument " + (index + 1) + " is a date part, such as DAY");
    }

    String truncate(String time) {
        return switch (name) {
            case "WEEK", "ISOWEEK" ->
                "(date_trunc('day', " + time + ") - to_days(CAST(" + daysIntoWeek(time) + " AS INTEGER)))";
            case "MICROSECOND",
                    "MILLISECOND",
                    "SECOND",
                    "MINUTE",
                    "HOUR",
                    "DAY",
                    "MONTH",
                    "QUARTER",
                    "YEAR",
                    "ISOYEAR" -> "CAST(date_trunc('" + name + "', " + time + ") AS TIMESTAMP)";
            default -> throw user.refusal("by " + name);
        };
    }

    String extract(String time) {
        return switch (name) {
            case "MICROSECOND" -> "(microsecond(" + time + ") % 1000000)";
            case "MILLISECOND" -> "(millisecond(" + time + ") % 1000)";
            case "DAYOFWEEK" -> "(dayofweek(" + time + ") + 1)";
            // The days before a year's first whole week are week 0.
            case "WEEK" -> "((dayofyear(" + time + ") + 6 - " + daysIntoWeek(time) + ") // 7)";
            case "ISOWEEK" -> "week(" + time + ")";
            case "SECOND", "MINUTE", "HOUR", "DAY", "DAYOFYEAR", "MONTH", "QUARTER", "YEAR", "ISOYEAR" ->
                name + "(" + time + ")";
            case "DATE", "TIME" -> "CAST(" + time + " AS " + name + ")";
            case "DATETIME" -> time;
            default -> throw user.refusal("of " + name);
        };
    }

    /** So many of this unit. */
    String interval(String count) {
        return switch (name) {
            case "DAY", "WEEK", "MONTH", "QUARTER", "YEAR" -> "to_" + name + "s(CAST(" + count + " AS INTEGER))";
            default -> "to_microseconds(CAST(" + count + " AS BIGINT) * " + microseconds() + ")";
        };
    }

    /** How many times a new one of this unit starts between two times. */
    String boundaries(String earlier, String later) {
        return switch (name) {
            case "WEEK", "ISOWEEK" -> "(date_diff('day', " + truncate(earlier) + ", " + truncate(later) + ") // 7)";
            case "MONTH", "QUARTER", "YEAR", "ISOYEAR" -> "date_diff('" + name + "', " + earlier + ", " + later + ")";
            default -> whole(truncate(earlier), truncate(later));
        };
    }

    /** How many whole ones of this unit lie between two times. */
    String whole(String earlier, String later) {
        return "((epoch_us(" + later + ") - epoch_us(" + earlier + ")) // " + microseconds() + ")";
    }

    boolean hasFixedLength() {
        return MICROSECONDS.containsKey(name);
    }

    boolean isWithinDay() {
        return hasFixedLength() && !name.equals("DAY");
    }

    private long microseconds() {
        Long length = MICROSECONDS.get(name);
        if (length == null) {
            throw user.refusal("in units of " + name);
        }
        return length;
    }

    private String daysIntoWeek(String time) {
        return "((dayofweek(" + time + ") + " + (7 - weekStart) + ") % 7)";
    }
}
