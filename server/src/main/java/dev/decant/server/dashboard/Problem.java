package dev.decant.server.dashboard;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.output.TerminalText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An error or a warning, free of secrets. A terminal points at a mistake with a caret on the next line, which goes
 * astray as soon as a page wraps or centres the text; so here the word itself is marked.
 *
 * @param text all of it, with the caret
 * @param message the same without the excerpt
 * @param excerpt none or one
 */
record Problem(String text, String message, List<Excerpt> excerpt, String hint) {
    private static final Pattern CARET =
            Pattern.compile("\\n+(?<line>[^\\n]+)\\n(?<indent> *)\\^\\s*(?<rest>\\(.*\\))?$");
    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|[\\p{L}\\p{M}\\p{N}_$.]+|.|$");

    /** A line of a program, cut around the word at fault. */
    record Excerpt(String before, String word, String after) {}

    static Problem of(String text, String hint) {
        Matcher caret = CARET.matcher(text);
        if (!caret.find()) {
            return new Problem(text, text, List.of(), hint);
        }
        String line = caret.group("line");
        int start = 0;
        for (int column = 0;
                start < line.length() && column < caret.group("indent").length(); ) {
            int next = line.offsetByCodePoints(start, 1);
            column += line.charAt(start) == '\t' ? 1 : TerminalText.width(line.substring(start, next));
            start = next;
        }
        Matcher word = WORD.matcher(line).region(start, line.length());
        int end = word.lookingAt() ? word.end() : start;
        Excerpt excerpt =
                new Excerpt(line.substring(0, start).stripLeading(), line.substring(start, end), line.substring(end));
        String rest = caret.group("rest") == null ? "" : " " + caret.group("rest");
        return new Problem(text, text.substring(0, caret.start()) + rest, List.of(excerpt), hint);
    }

    /** What {@code Decant.problemOf} takes in a page's script. */
    Value toJson() {
        ObjectBuilder json = new ObjectBuilder().put("message", JsonString.of(message));
        for (Excerpt cut : excerpt) {
            json.put(
                    "excerpt",
                    JsonArray.of(JsonString.of(cut.before()), JsonString.of(cut.word()), JsonString.of(cut.after())));
        }
        return json.put("hint", JsonString.of(hint)).build();
    }
}
