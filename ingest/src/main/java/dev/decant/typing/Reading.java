package dev.decant.typing;

import java.io.Serializable;
import java.util.List;

/**
 * How a column's numbers and dates are written. A table may be fed by both kinds of file, so each has its own mark.
 *
 * @param impliedMark the decimal mark in inputs whose format implies a point
 * @param openMark that in the others, such as semicolon-separated files
 */
record Reading(Choice impliedMark, Choice openMark, Choice order) implements Serializable {
    static final Reading OPEN = new Reading(Choice.OPEN, Choice.OPEN, Choice.OPEN);

    /** Reads what {@link #remembered()} wrote. */
    static Reading of(String remembered) {
        List<String> words = List.of(remembered.split(" "));
        return new Reading(
                choice(words, "point", "comma"),
                choice(words, "open-point", "open-comma"),
                choice(words, "day-first", "month-first"));
    }

    private static Choice choice(List<String> words, String first, String second) {
        return words.contains(first) ? Choice.FIRST : words.contains(second) ? Choice.SECOND : Choice.OPEN;
    }

    /** The form in which tables store it. */
    String remembered() {
        return (impliedMark.pick("", "point ", "comma ")
                        + openMark.pick("", "open-point ", "open-comma ")
                        + order.pick("", "day-first", "month-first"))
                .strip();
    }

    Choice mark(boolean implied) {
        return implied ? impliedMark : openMark;
    }

    /** The traits of the cells that cannot be read in this way. */
    int refused(boolean implied) {
        return mark(implied)
                        .pick(
                                Traits.EITHER_MARK | Traits.DOTTED_QUAD,
                                Traits.COMMA_ONLY | Traits.DOTTED_QUAD,
                                Traits.POINT_ONLY)
                | order.pick(Traits.EITHER_ORDER, Traits.MONTH_FIRST_ONLY, Traits.DAY_FIRST_ONLY);
    }

    /** The traits of the cells whose lone mark groups thousands, or whose month comes first though it need not. */
    int swapped(boolean implied) {
        return mark(implied).pick(0, Traits.LONE_COMMA, Traits.LONE_POINT) | order.pick(0, 0, Traits.EITHER_ORDER);
    }
}
