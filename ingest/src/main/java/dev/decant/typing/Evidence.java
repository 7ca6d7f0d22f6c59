package dev.decant.typing;

import dev.decant.error.Place;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What some cells of a column have shown. */
final class Evidence {
    /** The first cell that had a trait. A worker knows only its row; the place follows when it is merged. */
    record Example(String text, int row, Place place) {}

    private static final int LONGEST_EXAMPLE = 60;

    int traits;

    /** How many cells had a say, and how many of those were numbers, and dates or times. */
    long values;

    long numbers;
    long times;

    /** The most digits that a number had before its decimal mark, and after it. */
    int whole;

    int scale;

    /** By the bit of their trait, in the order in which they were found. */
    private @Nullable Map<Integer, Example> examples;

    /** A cell's text, cut short to fit in a message. */
    static String excerpt(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_EXAMPLE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_EXAMPLE)) + "...";
    }

    void addExample(int newTraits, Example example) {
        if (examples == null) {
            examples = new LinkedHashMap<>();
        }
        for (int rest = newTraits; rest != 0; rest &= rest - 1) {
            examples.putIfAbsent(Integer.lowestOneBit(rest), example);
        }
    }

    /** The earliest cell that had any of these traits. */
    Example example(int wanted) {
        if (examples != null) {
            for (Map.Entry<Integer, Example> found : examples.entrySet()) {
                if (Traits.any(found.getKey(), wanted)) {
                    return found.getValue();
                }
            }
        }
        return new Example("", 0, Place.NOWHERE);
    }

    boolean has(int wanted) {
        return Traits.any(traits, wanted);
    }

    /** Adds later cells, giving their examples a place. */
    void add(Evidence later, UnaryOperator<Example> locate) {
        int fresh = later.traits & ~traits;
        if (fresh != 0 && later.examples != null) {
            later.examples.forEach((trait, example) -> {
                if (Traits.any(trait, fresh)) {
                    addExample(trait, locate.apply(example));
                }
            });
        }
        traits |= later.traits;
        values += later.values;
        numbers += later.numbers;
        times += later.times;
        whole = Math.max(whole, later.whole);
        scale = Math.max(scale, later.scale);
    }

    Evidence add(Evidence later) {
        add(later, UnaryOperator.identity());
        return this;
    }
}
