package dev.decant.googlesql;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * DuckDB's SQL with {@code $1}, {@code $2}... for arguments, and {@code FAIL{message}} where BigQuery reports an error.
 * A user's text enters only as an argument.
 */
final class Template {
    private static final Pattern ARGUMENT = Pattern.compile("\\$(\\d+)");
    private static final Pattern FAILURE = Pattern.compile("FAIL\\{([^}]*)}");

    /** An argument longer than this is not repeated, or nested calls would grow exponentially. */
    private static final int LONGEST_REPEATED = 200;

    private Template() {}

    static String fill(String template, String... arguments) {
        return fill(template, List.of(arguments), false);
    }

    /** Fills it in; if it is to be safe, a failure gives NULL. */
    static String fill(String template, List<String> arguments, boolean safe) {
        String body = FAILURE.matcher(template).replaceAll(safe ? "NULL" : "error($1)");
        int[] uses = new int[arguments.size()];
        ARGUMENT.matcher(body).results().forEach(use -> uses[Integer.parseInt(use.group(1)) - 1]++);
        for (int index = 0; index < uses.length; index++) {
            String argument = arguments.get(index);
            if (uses[index] > 1
                    && !isConstant(argument)
                    && (argument.length() > LONGEST_REPEATED || isVolatile(argument))) {
                return evaluatedOnce(body, arguments, uses);
            }
        }
        return substitute(body, arguments);
    }

    static boolean isVolatile(String sql) {
        return sql.contains("random()") || sql.contains("uuid()");
    }

    /** SQL has no {@code let}, but a lambda over a list of one does the same. */
    private static String evaluatedOnce(String body, List<String> arguments, int[] uses) {
        StringJoiner fields = new StringJoiner(", ", "{", "}");
        List<String> references = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            String argument = arguments.get(index);
            if (uses[index] == 0 || isConstant(argument)) {
                references.add(argument);
            } else {
                fields.add("a" + index + ": " + argument);
                references.add("struct_extract(_let, 'a" + index + "')");
            }
        }
        return "list_extract(list_transform([" + fields + "], lambda _let: " + substitute(body, references) + "), 1)";
    }

    private static boolean isConstant(String sql) {
        return sql.matches("(?s)'.*'|NULL|\\d+|CAST\\(\\d+ AS BIGINT\\)");
    }

    private static String substitute(String body, List<String> arguments) {
        return ARGUMENT.matcher(body)
                .replaceAll(use -> Matcher.quoteReplacement(arguments.get(Integer.parseInt(use.group(1)) - 1)));
    }
}
