package dev.decant.schema;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** The words that, in any case, are null among numbers, dates or booleans, and text among text. */
public final class NullWords {
    /** In lower case. None is longer than seven bytes, or has a quote. */
    public static final List<String> ALL =
            List.of("na", "n/a", "n.a.", "#n/a", "#na", "<na>", "null", "(null)", "nan", "nat", "none", "\\n");

    /** What may stand around one, or in place of it. */
    public static final String BLANKS = " \t\r\n\u00a0";

    private NullWords() {}

    public static boolean contains(String word) {
        return ALL.contains(word.toLowerCase(Locale.ROOT));
    }

    /** DuckDB's SQL for whether a text is neither blank nor such a word. */
    public static String isValueSql(String text) {
        return ALL.stream().collect(joining("', '", "lower(trim(" + text + ", '" + BLANKS + "')) NOT IN ('', '", "')"));
    }
}
