package dev.decant.notice;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What one recipient is told about one run. It holds no secret.
 *
 * @param id the same in every attempt to deliver it
 * @param project the name of the project's folder
 * @param tables failures first
 */
public record Notice(String id, Event event, String project, Instant time, List<Entry> tables) {
    /** What a recipient may ask to hear of. */
    public enum Event {
        LOADED,
        FAILURE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What became of one table.
     *
     * @param result {@code loaded}, {@code rebuilt}, {@code failed} or {@code skipped}
     * @param sentence starts with the table's name
     */
    public record Entry(String table, String result, long inputs, long rows, long rejects, String sentence) {}

    /** A headline, and a line for each table. */
    public String text() {
        String headline = "Decant, " + project + ": " + (event == Event.FAILURE ? "the run failed" : "new data");
        return tables.stream().map(Entry::sentence).collect(Collectors.joining("\n", headline + "\n", ""));
    }

    /** The text within so many UTF-16 units, ending in dots if it had to be cut. */
    public String text(int longest) {
        String text = text();
        if (text.length() <= longest) {
            return text;
        }
        int end = longest - "...".length();
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
    }
}
