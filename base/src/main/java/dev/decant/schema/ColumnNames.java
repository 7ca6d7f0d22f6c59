package dev.decant.schema;

import dev.decant.error.Spelling;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** How keys and headers become the names of a table's columns. */
public final class ColumnNames {
    private static final int MOST_LISTED = 30;

    private ColumnNames() {}

    /** Trimmed, NFC and lower-case, with {@code _} for other than letters and digits. */
    public static String normalize(String spelling) {
        String lower = Normalizer.normalize(spelling.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
        StringBuilder name = new StringBuilder(lower.length());
        int at = 0;
        while (at < lower.length()) {
            int character = lower.codePointAt(at);
            name.appendCodePoint(isPartOfWord(character) ? character : '_');
            at += Character.charCount(character);
        }
        return name.isEmpty() ? "_" : name.toString();
    }

    /** The name itself if it is free, else the first free one of {@code name_2}, {@code name_3}... */
    public static String firstFree(String name, Predicate<String> taken) {
        String candidate = name;
        for (int number = 2; taken.test(candidate); number++) {
            candidate = name + "_" + number;
        }
        return candidate;
    }

    /** Whether a key could give one of these columns: by its name, a member's, a numbered one or its position. */
    public static boolean mayGive(String key, List<String> columns) {
        String start = normalize(key) + "_";
        return key.matches("c\\d+") || columns.stream().anyMatch(column -> (normalize(column) + "_").startsWith(start));
    }

    /** What to tell a user who has named a column that is not among these. */
    public static String hint(String spelling, List<String> names) {
        String listed = String.join(", ", names.subList(0, Math.min(names.size(), MOST_LISTED)));
        return Spelling.closest(normalize(spelling), names)
                .map(name -> "did you mean " + name + "?")
                .orElse("the columns are " + listed + (names.size() > MOST_LISTED ? "..." : ""));
    }

    /** Marks count as letters: scripts such as Devanagari and Thai write their vowels with them. */
    private static boolean isPartOfWord(int character) {
        int category = Character.getType(character);
        return Character.isLetterOrDigit(character)
                || category == Character.NON_SPACING_MARK
                || category == Character.COMBINING_SPACING_MARK;
    }
}
