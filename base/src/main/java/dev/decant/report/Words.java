package dev.decant.report;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;

/** Counts and lists, as messages write them. */
public final class Words {
    private static final int LISTED = 5;

    private Words() {}

    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String number(long number) {
        // A format would load the locale data, which every run would wait for.
        return Long.toString(number).replaceAll("\\B(?=(\\d{3})+$)", ",");
    }

    public static String size(long bytes) {
        if (bytes < 1e6) {
            return (bytes + 999) / 1000 + " kB";
        }
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.1f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%.2f GB", bytes / 1e9);
    }

    public static String list(Collection<String> names) {
        String first = names.stream().limit(LISTED).collect(joining(", "));
        return names.size() > LISTED ? first + " and " + (names.size() - LISTED) + " more" : first;
    }
}
