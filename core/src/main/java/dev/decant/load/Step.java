package dev.decant.load;

import java.util.Locale;

/**
 * Something that a load would do.
 *
 * @param input empty if the step concerns the whole table
 */
public record Step(Action action, String input, String reason) {
    /** The kinds of step. */
    public enum Action {
        FETCH,
        LOAD,
        RENAME,
        REBUILD,
        RUN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
