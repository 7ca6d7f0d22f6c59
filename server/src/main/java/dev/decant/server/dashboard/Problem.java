package dev.decant.server.dashboard;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.output.TerminalText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An error or a warning, free of secrets. A terminal points at a mistake with a caret on the next line, which goes
 * astray as soon as a page wraps or centres the text; so here the word itself is marked.
 *
 * @param message all but the excerpt
 * @param excerpt none or one
 */
record Problem(String message, List<Excerpt> excerpt, String hint) {
    private static final Pattern CARET =
            Pattern.compile("\\n+(?<line>[^\\n]+)\\n(?<indent> *)\\^\\s*(?<rest>\\(.*\\))?$");
    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|[\\p{L}\\p{M}\\p{N}_$.]+|.|$");

    /** A line of a program, cut around the word at fault. */
    record Excerpt(String before, String word, String after) {}

    static Problem of(String text, String hint) {
        Matcher caret = CARET.matcher(text);
        if (!caret.find()) {
            return new Problem(text, List.of(), hint);
        }
        String line = caret.group("line");
        int start = 0;
        for (int column = 0;
                start < line.length() && column < caret.group("indent").length(); ) {
            int next = line.offsetByCodePoints(start, 1);
            column += line.charAt(start) == '\t' ? 1 : TerminalText.width(line.substring(start, next));
            start = next;
        }
        String tail = asWritten(line.substring(start));
        Matcher word = WORD.matcher(tail);
        int end = word.lookingAt() ? word.end() : 0;
        Excerpt excerpt = new Excerpt(
                asWritten(line.substring(0, start)).stripLeading(), tail.substring(0, end), tail.substring(end));
        String rest = caret.group("rest") == null ? "" : " " + caret.group("rest");
        return new Problem(text.substring(0, caret.start()) + rest, List.of(excerpt), hint);
    }

    /** DuckDB quotes the SQL that it was given, in which each {@code $name} has become a call. */
    private static String asWritten(String sql) {
        return sql.replaceAll("getvariable\\('([^']*)'\\)", "\\$$1");
    }

    /** What {@code DecantChart.problemOf} takes in a page's script. */
    JsonObject toJson() {
        ObjectBuilder json = new ObjectBuilder().put("error", JsonString.of(message));
        for (Excerpt cut : excerpt) {
            json.put(
                    "excerpt",
                    JsonArray.of(JsonString.of(cut.before()), JsonString.of(cut.word()), JsonString.of(cut.after())));
        }
        return json.put("hint", JsonString.of(hint)).build();
    }
}
