package dev.decant.report;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Counts and lists, as messages write them. */
public final class Words {
    private static final int LISTED = 5;

    private Words() {}

    public static String count(long count, String noun) {
        // A format would load the locale data, which every run would wait for.
        return Long.toString(count).replaceAll("\\B(?=(\\d{3})+$)", ",") + " " + noun + (count == 1 ? "" : "s");
    }

    public static String list(Collection<String> names) {
        String first = names.stream().limit(LISTED).collect(joining(", "));
        return names.size() > LISTED ? first + " and " + (names.size() - LISTED) + " more" : first;
    }
}
