package dev.decant.format.table;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ReadOptions;
import dev.decant.report.Reporter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the cells of a header into keys. */
public final class Header {
    private Header() {}

    /** The name of a column that has none. */
    public static String unnamed(int index) {
        return "c" + (index + 1);
    }

    /** Gives each repeated name a number, and says so. */
    public static List<String> unique(List<String> names, Place place, Reporter reporter) {
        Set<String> taken = new HashSet<>(names);
        Map<String, Integer> lastNumber = new HashMap<>();
        List<String> unique = new ArrayList<>(names.size());
        List<String> renamed = new ArrayList<>();
        for (String name : names) {
            int number = lastNumber.getOrDefault(name, 0) + 1;
            while (number > 1 && !taken.add(name + "_" + number)) {
                number++;
            }
            lastNumber.put(name, number);
            unique.add(number == 1 ? name : name + "_" + number);
            if (number > 1 && renamed.size() < 5) {
                renamed.add("\"" + name + "\" again as \"" + name + "_" + number + "\"");
            }
        }
        if (!renamed.isEmpty()) {
            reporter.warn(place, "the header repeats names; read " + String.join(", ", renamed), "");
        }
        return List.copyOf(unique);
    }

    /** Refuses a table that is wider than the limit. */
    public static void checkWidth(int columns, Place place, ReadOptions options) {
        if (columns > options.maxColumns) {
            throw DecantException.badData(
                    place,
                    "the table has more than the limit of " + options.maxColumns + " columns",
                    "raise --max-columns if the table is really that wide");
        }
    }
}
