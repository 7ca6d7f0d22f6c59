package dev.decant.googlesql;

import dev.decant.duck.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format strings of {@code FORMAT_DATE}, {@code PARSE_DATE} and their kin, whose first argument they are. */
final class TimeFormats {
    private static final Pattern ELEMENT = Pattern.compile("(?s)%(E[\\d*]?.|-.|.|$)|[^%]+");
    private static final Pattern OFFSET = Pattern.compile("%E?[zZ]");

    /** Those that DuckDB has with the same meaning. */
    private static final String SHARED = "[aAbBGpuUVwWyY%]|-?[dHIjmMS]";

    private static final Map<String, String> SPELLED_OUT = Map.of(
            "F", "%Y-%m-%d",
            "T", "%H:%M:%S",
            "X", "%H:%M:%S",
            "R", "%H:%M",
            "D", "%m/%d/%y",
            "x", "%m/%d/%y",
            "h", "%b",
            "E4Y", "%Y",
            "E3S", "%S.%g",
            "E6S", "%S.%f");

    /** Those that are padded with a space, and DuckDB's unpadded ones. */
    private static final Map<String, String> PADDED = Map.of("e", "%-d", "k", "%-H", "l", "%-I");

    private TimeFormats() {}

    static boolean hasOffset(Call call) {
        return OFFSET.matcher(call.string(0)).find();
    }

    /** Writes the time that a template gives. */
    static String format(Call call, String time) {
        StringJoiner template = new StringJoiner(" || ", "(", ")");
        List<String> formats = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        Runnable endRun = () -> {
            formats.add(Sql.literal(run.toString()));
            template.add("strftime(" + time + ", $" + (call.count() + formats.size()) + ")");
            run.setLength(0);
        };
        Matcher element = ELEMENT.matcher(call.string(0));
        while (element.find()) {
            String plain = inDuckDb(element);
            if (!plain.isEmpty()) {
                run.append(plain);
                continue;
            }
            if (!run.isEmpty()) {
                endRun.run();
            }
            template.add(computed(call, element.group(1), time));
        }
        if (!run.isEmpty() || call.string(0).isEmpty()) {
            endRun.run();
        }
        return call.fill(template.toString(), formats.toArray(String[]::new));
    }

    private static String computed(Call call, String element, String time) {
        if (PADDED.containsKey(element)) {
            return "lpad(strftime(" + time + ", '" + PADDED.get(element) + "'), 2, ' ')";
        }
        if (call.count() == 3 && element.matches("E?[zZ]|s")) {
            throw call.refusal("with %" + element + " and a time zone");
        }
        return switch (element) {
            case "Q" -> "CAST(quarter(" + time + ") AS VARCHAR)";
            case "P" -> "lower(strftime(" + time + ", '%p'))";
            case "s" -> "CAST(epoch_ms(date_trunc('second', " + time + ")) // 1000 AS VARCHAR)";
            case "E*S" -> "rtrim(rtrim(strftime(" + time + ", '%S.%f'), '0'), '.')";
            case "Z" -> "strftime(" + time + ", 'UTC')";
            case "z" -> "strftime(" + time + ", '+0000')";
            case "Ez" -> "strftime(" + time + ", '+00:00')";
            default -> throw call.refusal("with %" + element);
        };
    }

    /** Reads the second argument, and converts the timestamp. */
    static String parse(Call call, UnaryOperator<String> conversion) {
        StringBuilder format = new StringBuilder();
        StringBuilder withoutFraction = new StringBuilder();
        Matcher element = ELEMENT.matcher(call.string(0));
        while (element.find()) {
            String piece = switch (String.valueOf(element.group(1))) {
                case "E*S", "E3S", "E6S" -> "%S.%f";
                case "z", "Ez" -> "%z";
                case "Z" -> "%Z";
                case "e", "k", "l" -> PADDED.getOrDefault(element.group(1), "");
                default -> inDuckDb(element);
            };
            if (piece.isEmpty()) {
                throw call.refusal("with " + element.group());
            }
            format.append(piece);
            withoutFraction.append(piece.replace("%S.%f", "%S"));
        }
        // The year that is not given is 1970 here, and 1900 in DuckDB.
        String year = format.toString().matches("(?s).*%[YyG].*") ? "" : "%Y ";
        String text = year.isEmpty() ? "$2" : "'1970 ' || $2";
        String parsed = "try_strptime(" + text + ", [$" + (call.count() + 1) + ", $" + (call.count() + 2) + "])";
        String checked = "coalesce(CASE WHEN isfinite(" + parsed + ") THEN " + parsed + " END, CASE WHEN $2 IS NOT NULL"
                + " THEN FAIL{'cannot parse ''' || $2 || ''' as ' || $1} END)";
        return call.fill(conversion.apply(checked), Sql.literal(year + format), Sql.literal(year + withoutFraction));
    }

    /** The element in DuckDB's own format strings, or an empty string if they have none like it. */
    private static String inDuckDb(Matcher element) {
        String name = element.group(1);
        return name == null || name.matches(SHARED) ? element.group() : SPELLED_OUT.getOrDefault(name, "");
    }
}
