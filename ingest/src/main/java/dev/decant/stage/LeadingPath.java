package dev.decant.stage;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows a jq program that begins with a path to an array's elements, such as {@code .data.items[] | ...}. */
final class LeadingPath {
    private static final String KEY = "(?:\\.([A-Za-z_]\\w*+)|\\.\"([^\"\\\\]*+)\"|\\.?\\[\"([^\"\\\\]*+)\"])";
    private static final Pattern STEP = Pattern.compile(KEY);

    /** A pipe between two steps of a path changes nothing. */
    private static final String PIPE = "(?:\\s*+\\|\\s*+(?=\\.))?";

    /** The pipe binds loosest of all, so what follows it sees only the elements. */
    private static final Pattern START = Pattern.compile("(?:\\s++|#[^\\n\\\\]*+\\n)*+(?=\\.)(?<path>(?:" + KEY + PIPE
            + ")++)\\.?\\[]\\??+(?<rest>)(?:" + KEY + "\\??|\\.?\\[\\d*+]\\??)*+\\s*+(?:\\|(?!=)|\\z)");

    private LeadingPath() {}

    /** The keys that lead to the array; none if the program may look at anything else. */
    static List<String> of(String program) {
        Matcher start = START.matcher(program);
        if (!start.lookingAt()) {
            return List.of();
        }
        return STEP.matcher(start.group("path"))
                .results()
                .map(step -> step.group(step.group(1) != null ? 1 : step.group(2) != null ? 2 : 3))
                .toList();
    }

    /** What a program that has such a path does with each element. */
    static String rest(String program) {
        Matcher start = START.matcher(program);
        return start.lookingAt() ? "(.)" + program.substring(start.start("rest")) : program;
    }
}
