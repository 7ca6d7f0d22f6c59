package dev.decant.load;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.LoadedInput;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Counts and lists, as messages write them. */
public final class Words {
    private static final int LISTED = 5;

    private Words() {}

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    static String list(Collection<String> names) {
        String first = names.stream().limit(LISTED).collect(joining(", "));
        return names.size() > LISTED ? first + " and " + (names.size() - LISTED) + " more" : first;
    }

    /** The rows that some inputs gave, with their names. */
    static String rowsOf(List<LoadedInput> inputs) {
        return count(inputs.stream().mapToLong(LoadedInput::rows).sum(), "row") + " from "
                + list(inputs.stream().map(LoadedInput::name).distinct().toList());
    }
}
