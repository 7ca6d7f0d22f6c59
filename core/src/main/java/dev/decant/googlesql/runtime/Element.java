package dev.decant.googlesql.runtime;

import dev.decant.time.Strftime;
import org.jspecify.annotations.Nullable;

/**
 * An element of a time's format, such as {@code %d} or {@code %E3S}.
 *
 * @param name what follows the percent sign
 */
record Element(String name) {
    /** Reads the one whose percent sign stands at a position. */
    static Element at(String format, int position) {
        int last = position + 1;
        while (last < format.length() && "EO-_^*0123456789".indexOf(format.charAt(last)) >= 0) {
            last++;
        }
        return new Element(format.substring(position + 1, Math.min(last + 1, format.length())));
    }

    char letter() {
        return name.isEmpty() ? ' ' : name.charAt(name.length() - 1);
    }

    /** The format for which it is short, if it is. */
    @Nullable
    String expansion() {
        return name.length() == 1 ? Strftime.expansion(letter()) : null;
    }

    /** The number in {@code %E3S}, or -1 for any other kind of element. */
    int places() {
        boolean isSeconds = name.length() == 3 && name.charAt(0) == 'E' && letter() == 'S';
        return isSeconds ? Character.digit(name.charAt(1), 10) : -1;
    }

    EvaluationError refusal() {
        return EvaluationError.refusal("the format element %" + name);
    }
}
